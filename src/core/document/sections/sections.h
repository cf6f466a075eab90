/** The sections of a document. keys.h says how to add a key. */
#ifndef KARST_CORE_DOCUMENT_SECTIONS_SECTIONS_H
#define KARST_CORE_DOCUMENT_SECTIONS_SECTIONS_H

#include "core/brush/shape.h"
#include "core/document/reader.h"

extern const document_section karst_root_section;

extern const document_section karst_size_section, karst_chunks_section;
document_hook karst_read_resolution, karst_check_chunking;

extern const document_section karst_heightmap_section;

extern const document_section karst_noise_section;
document_hook karst_read_noise;

extern const document_section karst_erosion_section;

extern const document_section karst_detail_section;
document_hook karst_check_detail;

extern const document_key karst_layer_item;
document_hook karst_read_layers;

extern const document_section karst_splat_section;
extern const document_key karst_rule_item;
document_hook karst_check_weights;

extern const document_key karst_brush_item, karst_tag_item;
extern const document_section karst_stamp_section;

/** For a stamp that has no `height`: warns if its file seems not to be in metres. */
void karst_warn_of_stamp(karst_document *document, const karst_document_file *file);

/** Warns if brush number `index` will not do what its author meant. The grid and `georeference` are read already. */
void karst_warn_of_brush(karst_document *document, const karst_shape *shape, uint32_t index);

extern const document_section karst_water_section;

extern const document_key karst_volume_item;

extern const document_section karst_material_section;

extern const document_key karst_scatter_item;

extern const document_section karst_environment_section;

extern const document_section karst_georeference_section;

/** Refuses a brush's `clearScatter` that names an entry that the document lacks. */
document_hook karst_check_cleared_entries;

#endif
