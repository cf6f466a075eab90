/** The queue of tiles to read. Whoever takes a request also decodes it, so an update only has pointers to set. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/world/world.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 4096 };

/** Within the guard. */
static bool take_request(karst_world *world, karst_tile_request *request) {
    karst_load *first = NULL;
    for (karst_load *load = world->loads; load < world->loads + MAX_LOADS; load++) {
        if (load->state == LOAD_QUEUED && (!first || load->ticket < first->ticket)) {
            first = load;
        }
    }
    if (first) {
        const karst_world_tile *tile = &first->resident->tile;
        first->state = LOAD_TAKEN;
        *request = (karst_tile_request){.ticket = first->ticket, .size = tile->link.size};
        karst_tile_name(place_of_tile(tile), tile->link.id, request->name);
    }
    return first != NULL;
}

bool karst_world_next_request(karst_world *world, karst_tile_request *request) {
    monitor_enter(&world->guard);
    const bool found = take_request(world, request);
    monitor_leave(&world->guard);
    return found;
}

/** NULL for a ticket that is unknown, or answered already. */
static karst_load *begin_answer(karst_world *world, uint32_t ticket) {
    karst_load *found = NULL;
    monitor_enter(&world->guard);
    for (karst_load *load = world->loads; load < world->loads + MAX_LOADS; load++) {
        if (load->state == LOAD_TAKEN && load->ticket == ticket) {
            load->state = LOAD_ANSWERING;
            found = load;
        }
    }
    monitor_leave(&world->guard);
    return found;
}

static void end_answer(karst_world *world, karst_load *load, karst_status status, const char *reason) {
    monitor_enter(&world->guard);
    load->state = LOAD_DONE;
    load->status = status;
    snprintf(load->reason, sizeof load->reason, "%.*s", REASON_SIZE - 1, status == KARST_OK ? "" : reason);
    monitor_wake_all(&world->guard);
    monitor_leave(&world->guard);
}

static karst_status decode(const karst_world *world, const karst_load *load, const void *bytes, size_t size,
                           karst_error *error) {
    return karst_tile_decode(&load->resident->tile, &world->terrain->info, &world->terrain->weights, bytes, size,
                             &world->host, error);
}

void karst_world_give_tile(karst_world *world, uint32_t ticket, const void *bytes, size_t size) {
    karst_load *load = begin_answer(world, ticket);
    if (load) {
        karst_error error;
        end_answer(world, load, decode(world, load, bytes, size, &error), error.message);
    }
}

void karst_world_fail_tile(karst_world *world, uint32_t ticket, const char *reason) {
    karst_load *load = begin_answer(world, ticket);
    if (load) {
        end_answer(world, load, KARST_IO_FAILED, reason ? reason : "cannot read it");
    }
}

static void serve(karst_world *world, const karst_tile_request *request) {
    karst_load *load = begin_answer(world, request->ticket);
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s", world->folder, request->name);
    karst_error error = {.message = "cannot read it"};
    void *bytes = karst_allocate(&world->host, request->size, 1);
    karst_status status =
        bytes ? world->read(world->user, &world->host, path, bytes, request->size, &error) : KARST_OUT_OF_MEMORY;
    if (load) {
        status = status == KARST_OK ? decode(world, load, bytes, request->size, &error) : status;
    }
    karst_release(&world->host, bytes);
    if (load) {
        end_answer(world, load, status, error.message);
    }
}

static THREAD_RESULT keep_serving(void *argument) {
    karst_world *world = argument;
    monitor_enter(&world->guard);
    while (!world->closing) {
        karst_tile_request request;
        if (take_request(world, &request)) {
            monitor_leave(&world->guard);
            serve(world, &request);
            monitor_enter(&world->guard);
        } else {
            monitor_wait(&world->guard);
        }
    }
    monitor_leave(&world->guard);
    return 0;
}

void karst_loads_start(karst_world *world, uint32_t thread_count) {
    while (world->reader_count < thread_count && world->reader_count < MAX_READERS &&
           thread_start(&world->readers[world->reader_count], keep_serving, world)) {
        world->reader_count++;
    }
}

void karst_loads_stop(karst_world *world) {
    monitor_enter(&world->guard);
    world->closing = true;
    monitor_wake_all(&world->guard);
    monitor_leave(&world->guard);
    for (uint32_t i = 0; i < world->reader_count; i++) {
        thread_join(world->readers[i]);
    }
}

static size_t count_in_state(const karst_world *world, karst_load_state state) {
    size_t count = 0;
    for (size_t i = 0; i < MAX_LOADS; i++) {
        count += world->loads[i].state == state;
    }
    return count;
}

void karst_loads_help(karst_world *world) {
    karst_tile_request request;
    monitor_enter(&world->guard);
    const bool found = take_request(world, &request);
    while (!found && count_in_state(world, LOAD_DONE) == 0 && count_in_state(world, LOAD_FREE) < MAX_LOADS) {
        monitor_wait(&world->guard);
    }
    monitor_leave(&world->guard);
    if (found) {
        serve(world, &request);
    }
}

karst_status karst_loads_collect(karst_world *world, size_t *room, karst_error *error) {
    karst_load ended[MAX_LOADS];
    size_t count = 0;
    monitor_enter(&world->guard);
    for (karst_load *load = world->loads; load < world->loads + MAX_LOADS; load++) {
        if (load->state == LOAD_QUEUED || load->state == LOAD_DONE) {
            ended[count++] = *load;
            load->state = LOAD_FREE;
        }
    }
    *room = count_in_state(world, LOAD_FREE);
    monitor_leave(&world->guard);

    karst_status status = KARST_OK;
    for (const karst_load *load = ended; load < ended + count; load++) {
        if (load->state == LOAD_QUEUED) {
            karst_resident_remove(world, load->resident);
        } else if (load->status != KARST_OK && load->status != KARST_OUT_OF_MEMORY) {
            karst_resident_fail(world, load->resident, load->reason);
        } else if (load->status != KARST_OK || !karst_resident_present(world, load->resident)) {
            karst_resident_remove(world, load->resident);
            status = KARST_FAIL_MEMORY(error);
        }
    }
    return status;
}

void karst_loads_queue(karst_world *world, karst_resident *const *residents, size_t count) {
    if (count == 0) {
        return;
    }
    monitor_enter(&world->guard);
    for (size_t i = 0, next = 0; i < MAX_LOADS && next < count; i++) {
        if (world->loads[i].state == LOAD_FREE) {
            world->loads[i] =
                (karst_load){.state = LOAD_QUEUED, .ticket = ++world->last_ticket, .resident = residents[next++]};
        }
    }
    monitor_wake_all(&world->guard);
    monitor_leave(&world->guard);
}
