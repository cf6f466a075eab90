/** Apart from the rest, as a terrain that has no water needs this alone. */
#include "core/water/network.h"

void karst_flood_square_release(karst_flood_square *square, const karst_host *host) {
    karst_release(host, square && --square->references == 0 ? square : NULL);
}

void karst_water_release(karst_water_network *network, const karst_host *host) {
    if (!network || --network->references > 0) {
        return;
    }
    KARST_EACH_ENTRY(entry, &network->flood.squares) {
        karst_flood_square_release(entry->value, host);
    }
    karst_map_release(&network->flood.squares, host);
    if (network->owner) {
        karst_water_release(network->owner, host);
    } else {
        water_parts_release(&network->parts, host);
        karst_release(host, network->blocks);
        karst_release(host, network->cells);
        karst_release(host, network->records);
        karst_release(host, network->runs);
    }
    karst_release(host, network);
}
