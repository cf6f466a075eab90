/** Apart from the rest, as a terrain that has no water needs this alone. */
#include "core/water/network.h"

void karst_water_release(karst_water_network *network, const karst_host *host) {
    if (network && --network->references == 0) {
        water_parts_release(&network->parts, host);
        karst_release(host, network->blocks);
        karst_release(host, network->cells);
        karst_release(host, network->records);
        karst_release(host, network->runs);
        karst_release(host, network);
    }
}
