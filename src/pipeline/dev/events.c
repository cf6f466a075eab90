/** Server-sent events: each listener has a queue, which its connection's thread empties. */
#include "pipeline/dev/http.h"

#include <string.h>

enum {
    /** A listener that falls this far behind is dropped. A browser then connects again. */
    MOST_QUEUED_BYTES = 16 << 20,
    BLOCK_BYTES = 16384
};

/** A heartbeat is sent this often, since only a failed write shows that a client has gone. */
static const uint64_t HEARTBEAT_NANOSECONDS = 2000000000;

typedef struct karst_listener {
    karst_dev *dev;
    struct karst_listener *next;
    karst_text queue;
    size_t sent;
} karst_listener;

void karst_http_broadcast(karst_dev *dev, const char *name, const char *data) {
    uv_mutex_lock(&dev->lock);
    for (karst_listener *listener = dev->listeners; listener; listener = listener->next) {
        listener->queue.failed |= listener->queue.length > MOST_QUEUED_BYTES;
        karst_write_event(&listener->queue, name, data);
    }
    uv_cond_broadcast(&dev->has_events);
    uv_mutex_unlock(&dev->lock);
}

static ssize_t take_from_queue(void *user, uint64_t position, char *buffer, size_t size) {
    (void)position;
    karst_listener *listener = user;
    karst_dev *dev = listener->dev;
    karst_text *queue = &listener->queue;
    uv_mutex_lock(&dev->lock);
    while (queue->length == 0 && !queue->failed && !dev->stopping) {
        if (uv_cond_timedwait(&dev->has_events, &dev->lock, HEARTBEAT_NANOSECONDS) != 0) {
            karst_text_add(queue, ":\n\n");
        }
    }
    ssize_t result = MHD_CONTENT_READER_END_OF_STREAM;
    if (!queue->failed && !dev->stopping) {
        const size_t count = queue->length - listener->sent < size ? queue->length - listener->sent : size;
        memcpy(buffer, queue->data + listener->sent, count);
        listener->sent += count;
        result = (ssize_t)count;
    }
    if (listener->sent == queue->length) {
        listener->sent = 0;
        karst_text_clear(queue);
    }
    uv_mutex_unlock(&dev->lock);
    return result;
}

static void remove_listener(void *user) {
    karst_listener *listener = user;
    karst_dev *dev = listener->dev;
    uv_mutex_lock(&dev->lock);
    karst_listener **link = &dev->listeners;
    while (*link != listener) {
        link = &(*link)->next;
    }
    *link = listener->next;
    uv_mutex_unlock(&dev->lock);
    karst_text_release(&listener->queue);
    karst_release(&dev->project->callers_host, listener);
}

karst_answer karst_answer_events(karst_dev *dev) {
    const karst_host *host = &dev->project->callers_host;
    karst_listener *listener = karst_allocate(host, 1, sizeof *listener);
    if (!listener) {
        return (karst_answer){0};
    }
    uv_mutex_lock(&dev->lock);
    *listener = (karst_listener){.dev = dev, .next = dev->listeners, .queue.host = host};
    dev->listeners = listener;
    karst_text_add(&listener->queue, "retry: 500\n\n");
    karst_text_add(&listener->queue, karst_text_string(&dev->last_error));
    uv_mutex_unlock(&dev->lock);

    const karst_answer answer = {
        MHD_HTTP_OK,
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, take_from_queue, listener, remove_listener)};
    if (!answer.response) {
        remove_listener(listener);
    }
    karst_answer_header(&answer, "Content-Type", "text/event-stream");
    return answer;
}
