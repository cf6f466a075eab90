#include "render/gpu/timer.h"

#include "core/base/error.h"
#include "render/gpu/resources.h"

/** Each pass is resolved alone, as a query that was never written may hang; WebGPU aligns those to 256 bytes. */
enum { PASS_COUNT = KARST_PASS_TRANSPARENT + 1, PASS_BYTES = 256, TIMER_BYTES = PASS_BYTES * PASS_COUNT };

const char *karst_pass_name(karst_pass pass) {
    static const char *const NAMES[PASS_COUNT] = {"light",   "geometry", "shade",   "present", "canopy",     "scatter",
                                                  "shadows", "actors",   "contact", "water",   "transparent"};
    return (unsigned)pass < PASS_COUNT ? NAMES[pass] : NULL;
}

karst_status karst_timer_start(karst_timer *timer, karst_gpu *gpu, bool wanted, karst_error *error) {
    timer->running = wanted && gpu->info.timestamps && timer->mapping == MAPPING_NONE;
    if (!timer->running) {
        return KARST_OK;
    }
    timer->passes = 0;
    if (!timer->queries) {
        karst_timer_destroy(timer, gpu);
        KARST_TRY(karst_buffer_create(gpu, TIMER_BYTES, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                      &timer->resolved, error));
        KARST_TRY(karst_buffer_create(gpu, TIMER_BYTES, WGPUBufferUsage_MapRead, &timer->readable, error));
        timer->queries = wgpuDeviceCreateQuerySet(
            gpu->info.device, &(WGPUQuerySetDescriptor){.type = WGPUQueryType_Timestamp, .count = 2 * PASS_COUNT});
    }
    return KARST_OK;
}

static void write_timestamp(const karst_timer *timer, WGPUCommandEncoder encoder, uint32_t query) {
    const WGPUComputePassTimestampWrites writes = {timer->queries, WGPU_QUERY_SET_INDEX_UNDEFINED, query};
    WGPUComputePassEncoder empty =
        wgpuCommandEncoderBeginComputePass(encoder, &(WGPUComputePassDescriptor){.timestampWrites = &writes});
    wgpuComputePassEncoderEnd(empty);
    wgpuComputePassEncoderRelease(empty);
}

static void end_current(const karst_timer *timer, WGPUCommandEncoder encoder) {
    if (timer->passes != 0) {
        write_timestamp(timer, encoder, 2 * timer->current + 1);
    }
}

void karst_timer_begin(karst_timer *timer, WGPUCommandEncoder encoder, karst_pass pass) {
    if (timer->running && !(timer->passes >> pass & 1)) {
        end_current(timer, encoder);
        write_timestamp(timer, encoder, 2 * pass);
        timer->current = pass;
        timer->passes |= 1U << pass;
    }
}

karst_status karst_timer_submit(karst_timer *timer, karst_gpu *gpu, WGPUCommandEncoder encoder, karst_error *error) {
    if (!timer->running) {
        return karst_gpu_submit(gpu, encoder, error);
    }
    end_current(timer, encoder);
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++) {
        if (timer->passes >> pass & 1) {
            wgpuCommandEncoderResolveQuerySet(encoder, timer->queries, 2 * pass, 2, timer->resolved, PASS_BYTES * pass);
        }
    }
    wgpuCommandEncoderCopyBufferToBuffer(encoder, timer->resolved, 0, timer->readable, 0, TIMER_BYTES);
    KARST_TRY(karst_gpu_submit(gpu, encoder, error));
    karst_gpu_map(timer->readable, &timer->mapping);
    return KARST_OK;
}

void karst_timer_collect(karst_timer *timer, const karst_gpu *gpu, double *milliseconds) {
    if (timer->mapping == MAPPING_READY) {
        const uint64_t *ticks = wgpuBufferGetConstMappedRange(timer->readable, 0, TIMER_BYTES);
        for (uint32_t pass = 0; pass < PASS_COUNT; pass++, ticks += PASS_BYTES / sizeof *ticks) {
            const bool ran = (timer->passes >> pass & 1) && ticks[1] > ticks[0];
            milliseconds[pass] = ran ? (double)(ticks[1] - ticks[0]) * gpu->milliseconds_per_tick : 0;
        }
        wgpuBufferUnmap(timer->readable);
    }
    if (timer->mapping != MAPPING_PENDING) {
        timer->mapping = MAPPING_NONE;
    }
}

void karst_timer_destroy(karst_timer *timer, karst_gpu *gpu) {
    if (timer->mapping == MAPPING_PENDING) {
        wgpuBufferUnmap(timer->readable); // Cancels the callback, which points into the timer.
    }
    GPU_RELEASE(QuerySet, timer->queries);
    karst_buffer_destroy(gpu, &timer->resolved);
    karst_buffer_destroy(gpu, &timer->readable);
}
