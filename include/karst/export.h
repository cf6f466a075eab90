/**
 * Writes a terrain for other programs: as meshes, heightmaps, images, or the set of files that an engine wants. Part of
 * karst::files. Everything is in local space. docs/export.md describes each file.
 */
#ifndef KARST_EXPORT_H
#define KARST_EXPORT_H

#include "karst/document.h"

#define KARST_MAX_EXPORT_TILES 64 /**< Along each side. */

/** What to write. The extension of the path chooses among the formats that are listed here. */
typedef enum karst_export_content {
    KARST_EXPORT_AUTOMATIC = 0, /**< The ground for a mesh format, and heights for any other. */
    /* .glb or .obj: right-handed, with north at -Z */
    KARST_EXPORT_GROUND = 1,   /**< With baked colour and normal textures. */
    KARST_EXPORT_COLLIDER = 2, /**< This and the next two have no textures, and a material for each layer. */
    KARST_EXPORT_OCCLUDER = 3,
    KARST_EXPORT_WALKABLE = 4,
    /* .r16, .raw, .r32, .png, .exr or .tif */
    KARST_EXPORT_HEIGHTS = 5,
    /* .png */
    KARST_EXPORT_CONTROL = 6, /**< Layer weights as RGBA, in one file for every four layers. */
    KARST_EXPORT_NORMAL = 7,
    KARST_EXPORT_SLOPE = 8,
    KARST_EXPORT_HILLSHADE = 9,
    KARST_EXPORT_COLOR = 10,
    KARST_EXPORT_HOLES = 11,
    KARST_EXPORT_FLOW = 12, /**< The flow and the depth of water. */
    /* .glb or .obj */
    KARST_EXPORT_WATER = 13 /**< The surface of the lakes and rivers alone. KARST_EXPORT_GROUND has it too. */
} karst_export_content;

/** A game engine whose terrain files are to be written. */
typedef enum karst_engine {
    KARST_ENGINE_NONE = 0,
    KARST_ENGINE_IGNIFX = 1,
    KARST_ENGINE_UNITY = 2,
    KARST_ENGINE_UNREAL = 3,
    KARST_ENGINE_GODOT = 4
} karst_engine;

/** Which scatter a .glb of the ground holds. */
typedef enum karst_export_scatter {
    /** All but on-demand entries whose density times area is over 100,000, or a million with `gpu_instancing`. */
    KARST_EXPORT_SCATTER_AUTOMATIC = 0,
    KARST_EXPORT_SCATTER_ALL = 1,
    KARST_EXPORT_SCATTER_NONE = 2
} karst_export_scatter;

/** Writes float metres, north row first, whose outer pixels are centred on the bounds of `place`. */
typedef karst_status karst_geotiff_writer(const char *path, const karst_image *heights, const karst_georeference *place,
                                          karst_error *error);

/** Writes GeoTIFF. It is in karst::geo, as it loads GDAL. */
KARST_API karst_geotiff_writer karst_geotiff_write;

typedef struct karst_export_desc {
    uint32_t struct_size;
    karst_export_content content;
    /** The file to write. Any further files go beside it, and are named after it. Missing folders are made. */
    const char *path;
    /** Writes heights and weights as this engine wants them. `path` may then be a folder, with no extension. */
    karst_engine engine;

    /** Cuts the export into this many tiles, whose edges meet, up to KARST_MAX_EXPORT_TILES; default 1. */
    uint32_t tiles_x, tiles_z;
    /**
     * Pixels along the longer side of each baked texture, up to 8192, or 0 to bake none. -1, the default, is two pixels
     * a cell, from 64 to 2048.
     */
    int32_t texture_size;
    /**
     * The most metres between a mesh and the ground (see adaptive.h). -1, the default, is a tenth of the sample
     * spacing, and for a whole terrain, of its spacing before `detail`.
     */
    double max_error;
    double max_slope; /**< The steepest ground in a walkable mesh, in degrees; default 45. */

    /** The size of each heightmap or image, from 2. 0, the default, is the terrain's own grid. */
    uint32_t pixels_x, pixels_z;
    bool south_row_first; /**< By default images and heightmaps start with the north row, as maps do. */
    /**
     * The metres that 16-bit heights span. By default that is 0 to the document's `size.height` if all the terrain
     * fits, and otherwise the terrain's own range. It is the same for each region and tile.
     */
    karst_range height_range;

    /** Gives a name, a material, scatter and a place on Earth. It and its files are never overwritten. May be NULL. */
    const karst_document *document;
    const karst_material_desc *material; /**< Used in place of the document's. With neither, layers are white. */
    karst_geotiff_writer *write_geotiff; /**< For .tif: set it to karst_geotiff_write. */
    const karst_host *host;
    void *user; /**< The first argument of `report`. */
    /**
     * Once all is written, this gets each file under the label "Wrote", and each number that the importing program
     * needs.
     */
    void (*report)(void *user, const char *label, const char *value);

    const karst_scatter_desc *scatter; /**< Used in place of the document's. */
    karst_export_scatter scatter_mode;
    /**
     * Exports only these cells, moved so that their centre is the origin. By default it is empty, which exports all.
     */
    karst_region cells;
    /**
     * Writes scatter with EXT_mesh_gpu_instancing, which is smaller and faster, but which many readers lack. By default
     * each instance is a node.
     */
    bool gpu_instancing;
} karst_export_desc;
KARST_DECLARE_DEFAULT(karst_export_desc)

/** Finds what mistakes it can before a terrain is loaded, and says whether the layers' textures will be read. */
KARST_API karst_status karst_export_check(const karst_export_desc *desc, bool *uses_textures, karst_error *error);

/**
 * No file gets its name until all are written, so a failure leaves the old files whole. It only reads a terrain that is
 * held whole, so it may then run beside queries. On a world's terrain it loads tiles, as one of the calls that wait
 * (see world.h).
 */
KARST_API karst_status karst_export(karst_terrain *terrain, const karst_export_desc *desc, karst_error *error);

#endif
