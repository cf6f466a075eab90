/** Erosion is a module of its own, which only the documents that ask for it download. */
#include "bridge.h"
#include "core/erosion/simulate.h"

WEB_IMPORT("erode")
karst_status web_erode(const karst_erosion_desc *erosion, karst_grid grid, const float *source, karst_eroded *result,
                       const karst_host *host, karst_error *error);

karst_status karst_simulate_erosion(const karst_erosion_desc *erosion, karst_grid grid, const float *source,
                                    karst_eroded *result, const karst_host *host, karst_error *error) {
    return web_erode(erosion, grid, source, result, host, error);
}
