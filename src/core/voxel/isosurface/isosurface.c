#include "core/voxel/isosurface/isosurface.h"

#include "core/base/host.h"

void karst_isosurface_release(karst_isosurface *surface, const karst_host *host) {
    karst_release(host, surface->vertices);
    karst_release(host, surface->indices);
    karst_release(host, surface->cubes);
    *surface = (karst_isosurface){0};
}
