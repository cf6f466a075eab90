<abi-corpus version='2.1'>
  <elf-variable-symbols>
    <elf-symbol name='core__karst_adaptive_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_adaptive_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_brush_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_cave_blocks' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_cave_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_ceiling_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_character_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_character_step' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_bounds' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_buffers_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_camera_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_mesh_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_mesh_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_view_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_view_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_view_get_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_view_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_chunk_view_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_collider_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_collider_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_collider_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_collider_heightfield' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_collider_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_color_map_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_compass_direction' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_dab_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_detail_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_build' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_get_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_get_sculpt' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_give_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_give_image' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_give_model' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_give_sculpt' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_line' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_locate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_schema' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_source_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_document_stream' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_environment_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_erode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_erosion_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_error_format' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_floor_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_floor_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_has_inland_water' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_height_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_height_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_height_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_height_range_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_heightfield_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_dab' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_end_stroke' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_redo' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_redo_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_undo' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_history_undo_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_hole_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_hole_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_host_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_instance_axes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_instance_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_json_blank' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_json_line' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_json_member' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_lake_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_layer_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_layer_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_layer_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_layer_find' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_layer_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_line_of_sight' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_line_of_sight_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_lod_choose' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_material_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_mesh_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_generate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_is_built_in' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_shape_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_model_shape_of_slot' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_noise_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_noise_heights' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_normal_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_normal_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_colliders' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_get_scatter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_get_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_line_of_sight' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_line_of_sight_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_place' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_raycast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_raycast_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_reach' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_remove' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_restore' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_sweep' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_objects_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_occluder_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_physics_covers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_physics_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_physics_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_physics_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_physics_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_point_to_local' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_point_to_sample' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_point_to_world' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_raycast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_raycast_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_raycast_water' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_blend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_cave_mask' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_control' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_heights' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_holes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_normals' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_read_water' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_record_store_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_rule_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sample_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sample_to_world' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_save_attach_store' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_save_get_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_save_pending_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_save_set_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_save_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_changed_tiles' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_default_footprint' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_entry_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_entry_use_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_find_entry' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_find_instance' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_place' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_query' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_read_tile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_remove' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_restore' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_visit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_scatter_visit_placed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sculpt_decode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sculpt_encode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_slope_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_slope_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_solid_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_solid_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_surface_weights_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_surface_weights_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sweep_capsule' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sweep_capsule_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sweep_sphere' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_sweep_sphere_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_add_brush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_bounds' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_changes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_commit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_dab' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_decode_edits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_desc_grid' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_discard' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_encode_edits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_encode_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_encode_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_extract' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_extract_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_get_brush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_get_sea_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_get_world' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_hash' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_hash_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_memory' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_move_brush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_next_brush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_on_change' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_remove_brush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_set_brush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_set_heights' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_set_holes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_set_sea_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_set_transform' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_terrain_set_weights' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_under_water' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_volume_blocks' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_volume_blocks_over' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_volume_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_at_point' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_distance_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_mesh_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_mesh_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_water_mesh_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_weights_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_weights_at_batch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_build_tile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_fail_tile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_get_terrain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_give_tile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_has_area' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_has_box' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_has_point' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_has_ray' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_next_request' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_raycast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_retry' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_set_focus' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='core__karst_world_wait_for_area' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_bake' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_bake_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_bake_result_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_bytes_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_cache_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_cache_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_document_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_document_load_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_document_uses_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_export' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_export_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_export_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_file_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_file_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_folder_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_heightmap_convert' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_image_decode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_image_format_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_image_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_image_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_json_parse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_json_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_load_options_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_model_decode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_model_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_output_commit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_output_discard' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_output_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_output_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_output_temporary_path' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_output_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_path_is_world' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_png_encode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_png_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_preset_document' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_preset_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_preset_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_save_hand_over' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_save_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_sculpt_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_terrain_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_texture_generate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_texture_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_texture_set_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_world_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_world_load_document' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='files__karst_world_load_with_document' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_geotiff_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_import_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_import_paths' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_import_paths_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_import_paths_result_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_import_result_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='geo__karst_import_terrain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_get_project' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_port' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_settle' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_dev_update' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_manifest_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_manifest_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_manifest_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_manifest_path' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_manifest_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_build' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_get_problem' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_project_write_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_add_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_add_tree' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_changed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_clear' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_flush' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pipeline__karst_watcher_poll' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_camera_direction' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_camera_focus' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_camera_frame' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_camera_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_camera_matrix' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_frame_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_light_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_pass_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_acquire' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_desc_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_draw' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_get_gpu' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_get_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_lose_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_present' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_read_color' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_read_depth' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_document' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_environment' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_material' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_scatter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_scene' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_sun' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_texture' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_set_uniform' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_renderer_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='render__karst_target_init' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_adaptive_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_bake_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_bake_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_band' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_box' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_brush_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_brush_mode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_brush_noise' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_brush_paint' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_brush_pattern' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_brush_stamp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_byte_order' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_cache' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_cache_key' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_camera' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_canyons' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_capsule' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_cave_block' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_cave_vertex' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_change' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_character' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_chunk' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_chunk_buffers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_chunk_camera' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_chunk_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_chunk_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_chunking' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_collider' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_collider_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_collider_field' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_collider_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_color_map_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_color_map_mode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_convention' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_dab_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_detail_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_dev_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_document_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_document_format' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_document_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_document_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_dunes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_engine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_environment_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_erosion_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_export_content' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_export_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_export_scatter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_file_role' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_focus' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_follow_ground' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_frame_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_georeference' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_glfw_surface' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_gpu_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_grid' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_height_encoding' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_heightfield' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_hit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_host' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_image' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_image_format' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_import_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_import_paths_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_import_paths_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_import_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_instance' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_instance_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_island' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_json_extras' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_json_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_lake_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_layer_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_light' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_load_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_manifest_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_material_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_model' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_model_part' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_model_sampler' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_model_vertex' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_noise_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_noise_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_object' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_object_collider' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_object_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_ownership' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_packed_instance' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_pass' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_path_curve' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_path_follow' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_path_point' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_paths_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_physics_changes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_physics_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_physics_engine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_physics_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_physx_sample' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_pixel_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_problem' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_project_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_project_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_project_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_ray' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_record_store' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_render_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_renderer_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_rule_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_save_mode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_scatter_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_scatter_entry' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_scatter_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_severity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_shader_form' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_shader_texture' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_shader_uniform' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_shape_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_stamp_blend' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_surface' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_target' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_terrain_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_terrain_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_texture_default' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_texture_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_texture_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_tile_request' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_tool' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_transform' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_uniform_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_uniform_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_vec2' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_vec3' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_view' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_volume_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water_mesh_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water_sample' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_water_vertex' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_wgsl_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_wind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_world_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_world_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type__karst_wrap' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_material_check_shaders' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_shader_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_shader_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_shader_get_form' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_shader_get_texture' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_shader_get_uniform' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_shader_includes_terrain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_wgsl_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='wgsl__karst_wgsl_check_syntax' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='build/abi/api.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8192' id='b54ce520'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1024' id='e3204322'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='128' id='ac1fa8c0'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='1024' id='9ed8d905'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='128' id='a60463d4'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='192' id='ea00fd49'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='256' id='ea094c0e'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <enum-decl name='WGPUSType' id='1fa5e4b2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WGPUSType_ShaderSourceSPIRV' value='1'/>
      <enumerator name='WGPUSType_ShaderSourceWGSL' value='2'/>
      <enumerator name='WGPUSType_RenderPassMaxDrawCount' value='3'/>
      <enumerator name='WGPUSType_SurfaceSourceMetalLayer' value='4'/>
      <enumerator name='WGPUSType_SurfaceSourceWindowsHWND' value='5'/>
      <enumerator name='WGPUSType_SurfaceSourceXlibWindow' value='6'/>
      <enumerator name='WGPUSType_SurfaceSourceWaylandSurface' value='7'/>
      <enumerator name='WGPUSType_SurfaceSourceAndroidNativeWindow' value='8'/>
      <enumerator name='WGPUSType_SurfaceSourceXCBWindow' value='9'/>
      <enumerator name='WGPUSType_Force32' value='2147483647'/>
    </enum-decl>
    <enum-decl name='WGPUTextureFormat' id='f3392647'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WGPUTextureFormat_Undefined' value='0'/>
      <enumerator name='WGPUTextureFormat_R8Unorm' value='1'/>
      <enumerator name='WGPUTextureFormat_R8Snorm' value='2'/>
      <enumerator name='WGPUTextureFormat_R8Uint' value='3'/>
      <enumerator name='WGPUTextureFormat_R8Sint' value='4'/>
      <enumerator name='WGPUTextureFormat_R16Uint' value='5'/>
      <enumerator name='WGPUTextureFormat_R16Sint' value='6'/>
      <enumerator name='WGPUTextureFormat_R16Float' value='7'/>
      <enumerator name='WGPUTextureFormat_RG8Unorm' value='8'/>
      <enumerator name='WGPUTextureFormat_RG8Snorm' value='9'/>
      <enumerator name='WGPUTextureFormat_RG8Uint' value='10'/>
      <enumerator name='WGPUTextureFormat_RG8Sint' value='11'/>
      <enumerator name='WGPUTextureFormat_R32Float' value='12'/>
      <enumerator name='WGPUTextureFormat_R32Uint' value='13'/>
      <enumerator name='WGPUTextureFormat_R32Sint' value='14'/>
      <enumerator name='WGPUTextureFormat_RG16Uint' value='15'/>
      <enumerator name='WGPUTextureFormat_RG16Sint' value='16'/>
      <enumerator name='WGPUTextureFormat_RG16Float' value='17'/>
      <enumerator name='WGPUTextureFormat_RGBA8Unorm' value='18'/>
      <enumerator name='WGPUTextureFormat_RGBA8UnormSrgb' value='19'/>
      <enumerator name='WGPUTextureFormat_RGBA8Snorm' value='20'/>
      <enumerator name='WGPUTextureFormat_RGBA8Uint' value='21'/>
      <enumerator name='WGPUTextureFormat_RGBA8Sint' value='22'/>
      <enumerator name='WGPUTextureFormat_BGRA8Unorm' value='23'/>
      <enumerator name='WGPUTextureFormat_BGRA8UnormSrgb' value='24'/>
      <enumerator name='WGPUTextureFormat_RGB10A2Uint' value='25'/>
      <enumerator name='WGPUTextureFormat_RGB10A2Unorm' value='26'/>
      <enumerator name='WGPUTextureFormat_RG11B10Ufloat' value='27'/>
      <enumerator name='WGPUTextureFormat_RGB9E5Ufloat' value='28'/>
      <enumerator name='WGPUTextureFormat_RG32Float' value='29'/>
      <enumerator name='WGPUTextureFormat_RG32Uint' value='30'/>
      <enumerator name='WGPUTextureFormat_RG32Sint' value='31'/>
      <enumerator name='WGPUTextureFormat_RGBA16Uint' value='32'/>
      <enumerator name='WGPUTextureFormat_RGBA16Sint' value='33'/>
      <enumerator name='WGPUTextureFormat_RGBA16Float' value='34'/>
      <enumerator name='WGPUTextureFormat_RGBA32Float' value='35'/>
      <enumerator name='WGPUTextureFormat_RGBA32Uint' value='36'/>
      <enumerator name='WGPUTextureFormat_RGBA32Sint' value='37'/>
      <enumerator name='WGPUTextureFormat_Stencil8' value='38'/>
      <enumerator name='WGPUTextureFormat_Depth16Unorm' value='39'/>
      <enumerator name='WGPUTextureFormat_Depth24Plus' value='40'/>
      <enumerator name='WGPUTextureFormat_Depth24PlusStencil8' value='41'/>
      <enumerator name='WGPUTextureFormat_Depth32Float' value='42'/>
      <enumerator name='WGPUTextureFormat_Depth32FloatStencil8' value='43'/>
      <enumerator name='WGPUTextureFormat_BC1RGBAUnorm' value='44'/>
      <enumerator name='WGPUTextureFormat_BC1RGBAUnormSrgb' value='45'/>
      <enumerator name='WGPUTextureFormat_BC2RGBAUnorm' value='46'/>
      <enumerator name='WGPUTextureFormat_BC2RGBAUnormSrgb' value='47'/>
      <enumerator name='WGPUTextureFormat_BC3RGBAUnorm' value='48'/>
      <enumerator name='WGPUTextureFormat_BC3RGBAUnormSrgb' value='49'/>
      <enumerator name='WGPUTextureFormat_BC4RUnorm' value='50'/>
      <enumerator name='WGPUTextureFormat_BC4RSnorm' value='51'/>
      <enumerator name='WGPUTextureFormat_BC5RGUnorm' value='52'/>
      <enumerator name='WGPUTextureFormat_BC5RGSnorm' value='53'/>
      <enumerator name='WGPUTextureFormat_BC6HRGBUfloat' value='54'/>
      <enumerator name='WGPUTextureFormat_BC6HRGBFloat' value='55'/>
      <enumerator name='WGPUTextureFormat_BC7RGBAUnorm' value='56'/>
      <enumerator name='WGPUTextureFormat_BC7RGBAUnormSrgb' value='57'/>
      <enumerator name='WGPUTextureFormat_ETC2RGB8Unorm' value='58'/>
      <enumerator name='WGPUTextureFormat_ETC2RGB8UnormSrgb' value='59'/>
      <enumerator name='WGPUTextureFormat_ETC2RGB8A1Unorm' value='60'/>
      <enumerator name='WGPUTextureFormat_ETC2RGB8A1UnormSrgb' value='61'/>
      <enumerator name='WGPUTextureFormat_ETC2RGBA8Unorm' value='62'/>
      <enumerator name='WGPUTextureFormat_ETC2RGBA8UnormSrgb' value='63'/>
      <enumerator name='WGPUTextureFormat_EACR11Unorm' value='64'/>
      <enumerator name='WGPUTextureFormat_EACR11Snorm' value='65'/>
      <enumerator name='WGPUTextureFormat_EACRG11Unorm' value='66'/>
      <enumerator name='WGPUTextureFormat_EACRG11Snorm' value='67'/>
      <enumerator name='WGPUTextureFormat_ASTC4x4Unorm' value='68'/>
      <enumerator name='WGPUTextureFormat_ASTC4x4UnormSrgb' value='69'/>
      <enumerator name='WGPUTextureFormat_ASTC5x4Unorm' value='70'/>
      <enumerator name='WGPUTextureFormat_ASTC5x4UnormSrgb' value='71'/>
      <enumerator name='WGPUTextureFormat_ASTC5x5Unorm' value='72'/>
      <enumerator name='WGPUTextureFormat_ASTC5x5UnormSrgb' value='73'/>
      <enumerator name='WGPUTextureFormat_ASTC6x5Unorm' value='74'/>
      <enumerator name='WGPUTextureFormat_ASTC6x5UnormSrgb' value='75'/>
      <enumerator name='WGPUTextureFormat_ASTC6x6Unorm' value='76'/>
      <enumerator name='WGPUTextureFormat_ASTC6x6UnormSrgb' value='77'/>
      <enumerator name='WGPUTextureFormat_ASTC8x5Unorm' value='78'/>
      <enumerator name='WGPUTextureFormat_ASTC8x5UnormSrgb' value='79'/>
      <enumerator name='WGPUTextureFormat_ASTC8x6Unorm' value='80'/>
      <enumerator name='WGPUTextureFormat_ASTC8x6UnormSrgb' value='81'/>
      <enumerator name='WGPUTextureFormat_ASTC8x8Unorm' value='82'/>
      <enumerator name='WGPUTextureFormat_ASTC8x8UnormSrgb' value='83'/>
      <enumerator name='WGPUTextureFormat_ASTC10x5Unorm' value='84'/>
      <enumerator name='WGPUTextureFormat_ASTC10x5UnormSrgb' value='85'/>
      <enumerator name='WGPUTextureFormat_ASTC10x6Unorm' value='86'/>
      <enumerator name='WGPUTextureFormat_ASTC10x6UnormSrgb' value='87'/>
      <enumerator name='WGPUTextureFormat_ASTC10x8Unorm' value='88'/>
      <enumerator name='WGPUTextureFormat_ASTC10x8UnormSrgb' value='89'/>
      <enumerator name='WGPUTextureFormat_ASTC10x10Unorm' value='90'/>
      <enumerator name='WGPUTextureFormat_ASTC10x10UnormSrgb' value='91'/>
      <enumerator name='WGPUTextureFormat_ASTC12x10Unorm' value='92'/>
      <enumerator name='WGPUTextureFormat_ASTC12x10UnormSrgb' value='93'/>
      <enumerator name='WGPUTextureFormat_ASTC12x12Unorm' value='94'/>
      <enumerator name='WGPUTextureFormat_ASTC12x12UnormSrgb' value='95'/>
      <enumerator name='WGPUTextureFormat_Force32' value='2147483647'/>
    </enum-decl>
    <enum-decl name='karst_brush_mode' id='d72e64d8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_BRUSH_RAISE' value='0'/>
      <enumerator name='KARST_BRUSH_LOWER' value='1'/>
      <enumerator name='KARST_BRUSH_SET' value='2'/>
      <enumerator name='KARST_BRUSH_PAINT' value='3'/>
      <enumerator name='KARST_BRUSH_DISPLACE' value='4'/>
      <enumerator name='KARST_BRUSH_SMOOTH' value='5'/>
      <enumerator name='KARST_BRUSH_HOLE' value='6'/>
      <enumerator name='KARST_BRUSH_STAMP' value='7'/>
      <enumerator name='KARST_BRUSH_CARVE' value='8'/>
      <enumerator name='KARST_BRUSH_FILL' value='9'/>
      <enumerator name='KARST_BRUSH_PAINT3D' value='10'/>
    </enum-decl>
    <enum-decl name='karst_brush_pattern' id='ba9fcdff'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_PATTERN_FBM' value='0'/>
      <enumerator name='KARST_PATTERN_RIDGED' value='1'/>
      <enumerator name='KARST_PATTERN_BILLOW' value='2'/>
      <enumerator name='KARST_PATTERN_TERRACED' value='3'/>
    </enum-decl>
    <enum-decl name='karst_byte_order' id='7235616f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_BYTE_ORDER_UNSTATED' value='0'/>
      <enumerator name='KARST_LITTLE_ENDIAN' value='1'/>
      <enumerator name='KARST_BIG_ENDIAN' value='2'/>
    </enum-decl>
    <enum-decl name='karst_collider_kind' id='5c6b00bd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_COLLIDER_AUTOMATIC' value='0'/>
      <enumerator name='KARST_COLLIDER_NONE' value='1'/>
      <enumerator name='KARST_COLLIDER_TRUNK' value='2'/>
      <enumerator name='KARST_COLLIDER_HULL' value='3'/>
      <enumerator name='KARST_COLLIDER_MESH' value='4'/>
    </enum-decl>
    <enum-decl name='karst_color_map_mode' id='e678100a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_COLOR_MAP_TINT' value='0'/>
      <enumerator name='KARST_COLOR_MAP_MULTIPLY' value='1'/>
      <enumerator name='KARST_COLOR_MAP_REPLACE' value='2'/>
    </enum-decl>
    <enum-decl name='karst_convention' id='319641bd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_RIGHT_HANDED' value='1'/>
      <enumerator name='KARST_CLOCKWISE' value='2'/>
      <enumerator name='KARST_NORTH_ROW_FIRST' value='4'/>
      <enumerator name='KARST_CLIP_MINUS_ONE_TO_ONE' value='8'/>
    </enum-decl>
    <enum-decl name='karst_document_format' id='f708a74b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_FORMAT_KARST' value='0'/>
      <enumerator name='KARST_FORMAT_IGNIFX' value='1'/>
    </enum-decl>
    <enum-decl name='karst_engine' id='d79eda00'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_ENGINE_NONE' value='0'/>
      <enumerator name='KARST_ENGINE_IGNIFX' value='1'/>
      <enumerator name='KARST_ENGINE_UNITY' value='2'/>
      <enumerator name='KARST_ENGINE_UNREAL' value='3'/>
      <enumerator name='KARST_ENGINE_GODOT' value='4'/>
    </enum-decl>
    <enum-decl name='karst_export_content' id='fc9acea2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_EXPORT_AUTOMATIC' value='0'/>
      <enumerator name='KARST_EXPORT_GROUND' value='1'/>
      <enumerator name='KARST_EXPORT_COLLIDER' value='2'/>
      <enumerator name='KARST_EXPORT_OCCLUDER' value='3'/>
      <enumerator name='KARST_EXPORT_WALKABLE' value='4'/>
      <enumerator name='KARST_EXPORT_HEIGHTS' value='5'/>
      <enumerator name='KARST_EXPORT_CONTROL' value='6'/>
      <enumerator name='KARST_EXPORT_NORMAL' value='7'/>
      <enumerator name='KARST_EXPORT_SLOPE' value='8'/>
      <enumerator name='KARST_EXPORT_HILLSHADE' value='9'/>
      <enumerator name='KARST_EXPORT_COLOR' value='10'/>
      <enumerator name='KARST_EXPORT_HOLES' value='11'/>
      <enumerator name='KARST_EXPORT_FLOW' value='12'/>
      <enumerator name='KARST_EXPORT_WATER' value='13'/>
    </enum-decl>
    <enum-decl name='karst_export_scatter' id='5ba5fa21'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_EXPORT_SCATTER_AUTOMATIC' value='0'/>
      <enumerator name='KARST_EXPORT_SCATTER_ALL' value='1'/>
      <enumerator name='KARST_EXPORT_SCATTER_NONE' value='2'/>
    </enum-decl>
    <enum-decl name='karst_file_role' id='a0a7ff45'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_FILE_HEIGHTMAP' value='0'/>
      <enumerator name='KARST_FILE_CONTROL' value='1'/>
      <enumerator name='KARST_FILE_MASK' value='2'/>
      <enumerator name='KARST_FILE_DATA' value='3'/>
      <enumerator name='KARST_FILE_TEXTURE' value='4'/>
      <enumerator name='KARST_FILE_SHADER' value='5'/>
      <enumerator name='KARST_FILE_MODEL' value='6'/>
    </enum-decl>
    <enum-decl name='karst_follow_ground' id='9a8e49e3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_FOLLOW_BASE' value='0'/>
      <enumerator name='KARST_FOLLOW_BRUSHED' value='1'/>
    </enum-decl>
    <enum-decl name='karst_height_encoding' id='f0188ca3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_ENCODING_PLAIN' value='0'/>
      <enumerator name='KARST_ENCODING_TERRAIN_RGB' value='1'/>
      <enumerator name='KARST_ENCODING_TERRARIUM' value='2'/>
      <enumerator name='KARST_ENCODING_RED' value='3'/>
    </enum-decl>
    <enum-decl name='karst_image_format' id='1054a033'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_IMAGE_UNKNOWN' value='0'/>
      <enumerator name='KARST_IMAGE_PNG' value='1'/>
      <enumerator name='KARST_IMAGE_JPEG' value='2'/>
      <enumerator name='KARST_IMAGE_WEBP' value='3'/>
      <enumerator name='KARST_IMAGE_EXR' value='4'/>
      <enumerator name='KARST_IMAGE_RADIANCE' value='5'/>
      <enumerator name='KARST_IMAGE_TIFF' value='6'/>
      <enumerator name='KARST_IMAGE_BMP' value='7'/>
      <enumerator name='KARST_IMAGE_TGA' value='8'/>
    </enum-decl>
    <enum-decl name='karst_json_type' id='c47b1869'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_JSON_NULL' value='0'/>
      <enumerator name='KARST_JSON_BOOLEAN' value='1'/>
      <enumerator name='KARST_JSON_NUMBER' value='2'/>
      <enumerator name='KARST_JSON_STRING' value='3'/>
      <enumerator name='KARST_JSON_ARRAY' value='4'/>
      <enumerator name='KARST_JSON_OBJECT' value='5'/>
    </enum-decl>
    <enum-decl name='karst_noise_type' id='1227f489'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_NOISE_VALUE' value='0'/>
      <enumerator name='KARST_NOISE_GRADIENT' value='1'/>
    </enum-decl>
    <enum-decl name='karst_ownership' id='d868c07f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_BORROWED' value='0'/>
      <enumerator name='KARST_ADOPTED' value='1'/>
    </enum-decl>
    <enum-decl name='karst_pass' id='d882e30b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_PASS_LIGHT' value='0'/>
      <enumerator name='KARST_PASS_GEOMETRY' value='1'/>
      <enumerator name='KARST_PASS_SHADE' value='2'/>
      <enumerator name='KARST_PASS_PRESENT' value='3'/>
      <enumerator name='KARST_PASS_CANOPY' value='4'/>
      <enumerator name='KARST_PASS_SCATTER' value='5'/>
      <enumerator name='KARST_PASS_SHADOWS' value='6'/>
      <enumerator name='KARST_PASS_ACTORS' value='7'/>
      <enumerator name='KARST_PASS_CONTACT' value='8'/>
      <enumerator name='KARST_PASS_WATER' value='9'/>
      <enumerator name='KARST_PASS_TRANSPARENT' value='10'/>
    </enum-decl>
    <enum-decl name='karst_path_curve' id='45892b25'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_CURVE_SMOOTH' value='0'/>
      <enumerator name='KARST_CURVE_STRAIGHT' value='1'/>
    </enum-decl>
    <enum-decl name='karst_paths_kind' id='ab0c0c29'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_PATHS_BY_FIELDS' value='0'/>
      <enumerator name='KARST_PATHS_AS_ROADS' value='1'/>
      <enumerator name='KARST_PATHS_AS_RIVERS' value='2'/>
    </enum-decl>
    <enum-decl name='karst_physics_engine' id='e82d4d66'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_PHYSICS_BULLET' value='0'/>
      <enumerator name='KARST_PHYSICS_JOLT' value='1'/>
      <enumerator name='KARST_PHYSICS_RAPIER' value='2'/>
      <enumerator name='KARST_PHYSICS_GODOT' value='3'/>
      <enumerator name='KARST_PHYSICS_PHYSX' value='4'/>
    </enum-decl>
    <enum-decl name='karst_pixel_type' id='7105c67b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_PIXEL_U8' value='0'/>
      <enumerator name='KARST_PIXEL_U16' value='1'/>
      <enumerator name='KARST_PIXEL_F32' value='2'/>
    </enum-decl>
    <enum-decl name='karst_project_json' id='b4018e3e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_PROJECT_PROBLEMS' value='0'/>
      <enumerator name='KARST_PROJECT_SETTINGS' value='1'/>
      <enumerator name='KARST_PROJECT_MANIFEST' value='2'/>
      <enumerator name='KARST_PROJECT_DEVELOPMENT_MANIFEST' value='3'/>
      <enumerator name='KARST_PROJECT_REPORT' value='4'/>
      <enumerator name='KARST_PROJECT_DEVELOPMENT_REPORT' value='5'/>
    </enum-decl>
    <enum-decl name='karst_save_mode' id='4ecf66db'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_SAVE_READ' value='0'/>
      <enumerator name='KARST_SAVE_WRITE' value='1'/>
    </enum-decl>
    <enum-decl name='karst_severity' id='de5592c5'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_SEVERITY_ERROR' value='0'/>
      <enumerator name='KARST_SEVERITY_WARNING' value='1'/>
    </enum-decl>
    <enum-decl name='karst_shader_form' id='388918c2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_SHADER_WHOLE' value='0'/>
      <enumerator name='KARST_SHADER_SURFACE' value='1'/>
      <enumerator name='KARST_SHADER_POST' value='2'/>
    </enum-decl>
    <enum-decl name='karst_shape_kind' id='c9b9088a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_SHAPE_CAPSULE' value='0'/>
      <enumerator name='KARST_SHAPE_HULL' value='1'/>
      <enumerator name='KARST_SHAPE_MESH' value='2'/>
      <enumerator name='KARST_SHAPE_HEIGHTFIELD' value='3'/>
    </enum-decl>
    <enum-decl name='karst_stamp_blend' id='3646d701'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_STAMP_ADD' value='0'/>
      <enumerator name='KARST_STAMP_RAISE' value='1'/>
      <enumerator name='KARST_STAMP_LOWER' value='2'/>
      <enumerator name='KARST_STAMP_SET' value='3'/>
    </enum-decl>
    <enum-decl name='karst_status' id='7301c3a4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_OK' value='0'/>
      <enumerator name='KARST_INVALID' value='1'/>
      <enumerator name='KARST_OUT_OF_MEMORY' value='2'/>
      <enumerator name='KARST_OVER_LIMIT' value='3'/>
      <enumerator name='KARST_CANCELLED' value='4'/>
      <enumerator name='KARST_IO_FAILED' value='5'/>
      <enumerator name='KARST_UNAVAILABLE' value='6'/>
      <enumerator name='KARST_GPU_FAILED' value='7'/>
      <enumerator name='KARST_PENDING' value='8'/>
    </enum-decl>
    <enum-decl name='karst_surface' id='2a9ae379'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_SURFACE_TRIANGLES' value='0'/>
      <enumerator name='KARST_SURFACE_BILINEAR' value='1'/>
    </enum-decl>
    <enum-decl name='karst_texture_default' id='154037bb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_TEXTURE_WHITE' value='0'/>
      <enumerator name='KARST_TEXTURE_BLACK' value='1'/>
      <enumerator name='KARST_TEXTURE_TRANSPARENT' value='2'/>
    </enum-decl>
    <enum-decl name='karst_tool' id='744df4d4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_TOOL_RAISE' value='0'/>
      <enumerator name='KARST_TOOL_LOWER' value='1'/>
      <enumerator name='KARST_TOOL_FLATTEN' value='2'/>
      <enumerator name='KARST_TOOL_SMOOTH' value='3'/>
      <enumerator name='KARST_TOOL_PAINT' value='4'/>
      <enumerator name='KARST_TOOL_ERASE' value='5'/>
      <enumerator name='KARST_TOOL_DIG' value='6'/>
      <enumerator name='KARST_TOOL_BUILD' value='7'/>
    </enum-decl>
    <enum-decl name='karst_uniform_type' id='c248ee43'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_UNIFORM_F32' value='0'/>
      <enumerator name='KARST_UNIFORM_U32' value='1'/>
      <enumerator name='KARST_UNIFORM_I32' value='2'/>
      <enumerator name='KARST_UNIFORM_VEC2' value='3'/>
      <enumerator name='KARST_UNIFORM_VEC3' value='4'/>
      <enumerator name='KARST_UNIFORM_VEC4' value='5'/>
      <enumerator name='KARST_UNIFORM_MAT4' value='6'/>
    </enum-decl>
    <enum-decl name='karst_view' id='32a4fbf3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_VIEW_SHADED' value='0'/>
      <enumerator name='KARST_VIEW_LAYERS' value='1'/>
      <enumerator name='KARST_VIEW_LOD' value='2'/>
      <enumerator name='KARST_VIEW_WIREFRAME' value='3'/>
    </enum-decl>
    <enum-decl name='karst_water_kind' id='878bfeb0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_WATER_NONE' value='0'/>
      <enumerator name='KARST_WATER_SEA' value='1'/>
      <enumerator name='KARST_WATER_LAKE' value='2'/>
      <enumerator name='KARST_WATER_RIVER' value='3'/>
    </enum-decl>
    <enum-decl name='karst_wrap' id='7e25a75e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KARST_WRAP_REPEAT' value='0'/>
      <enumerator name='KARST_WRAP_CLAMP' value='1'/>
      <enumerator name='KARST_WRAP_MIRROR' value='2'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='64' id='83214edf'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='96' id='c723f882'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='23bd8cb5' size-in-bits='48' id='e69fe307'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='short int' size-in-bits='16' id='95e97e5f'/>
    <class-decl name='WGPUChainedStruct' size-in-bits='128' is-struct='yes' visibility='default' id='af3d6f5d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='next' type-id='bac4d198' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sType' type-id='0fa8d10e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='WGPUSurfaceSourceMetalLayer' size-in-bits='192' is-struct='yes' visibility='default' id='b1a27fd2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chain' type-id='ebe55bb2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='layer' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='WGPUSurfaceSourceWaylandSurface' size-in-bits='256' is-struct='yes' visibility='default' id='8ac55d73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chain' type-id='ebe55bb2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='display' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='surface' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='WGPUSurfaceSourceWindowsHWND' size-in-bits='256' is-struct='yes' visibility='default' id='12d8610c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chain' type-id='ebe55bb2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='hinstance' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='hwnd' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='WGPUSurfaceSourceXlibWindow' size-in-bits='256' is-struct='yes' visibility='default' id='58679ee5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chain' type-id='ebe55bb2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='display' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='window' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_adaptive_desc' size-in-bits='576' is-struct='yes' visibility='default' id='c412526f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cells' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_error' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_slope' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='origin' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_bake_desc' size-in-bits='384' is-struct='yes' visibility='default' id='c0bf859e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='document' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='precision' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shard' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='shard_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_bake_result' size-in-bits='384' is-struct='yes' visibility='default' id='1ee7b9ea'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='baked_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kept_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='removed_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='samples_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='samples_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_band' size-in-bits='192' is-struct='yes' visibility='default' id='52be252c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='low' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='high' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='feather' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_box' size-in-bits='384' is-struct='yes' visibility='default' id='6fc1438c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='min' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max' type-id='2aee1265' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_brush_desc' size-in-bits='2816' is-struct='yes' visibility='default' id='817620d3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='mode' type-id='3c8fd014' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='half_size' type-id='29ee10d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='rotation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tilt' type-id='29ee10d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='inner_radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='outer_radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='falloff' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='sharpness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='blur' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='priority' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='points' type-id='b1189846' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='closed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='follow' type-id='0cdc8573' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='noise' type-id='167cabc7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='paint' type-id='3cda45b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='stamp' type-id='17a18102' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='tag_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='tags' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='clear_scatter' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='half_height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='top_half_width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='blend' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='curve' type-id='c380d3a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2592'>
        <var-decl name='follow_ground' type-id='963eaec7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='water_depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='cleared_entries' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2752'>
        <var-decl name='cleared_entry_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_brush_noise' size-in-bits='384' is-struct='yes' visibility='default' id='51984fdc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='149b5253' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='octaves' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='wavelength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='edge' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='warp' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_brush_paint' size-in-bits='192' is-struct='yes' visibility='default' id='7a044afe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='outer_radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_brush_stamp' size-in-bits='192' is-struct='yes' visibility='default' id='2db78119'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='image' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='blend' type-id='ac794acd' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_bytes' size-in-bits='128' is-struct='yes' visibility='default' id='c031ba4e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='ae3e8ca6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_cache' size-in-bits='192' is-struct='yes' visibility='default' id='25b5166f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='read' type-id='348e8e5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='write' type-id='9a407e03' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_cache_key' size-in-bits='128' is-struct='yes' visibility='default' id='c7809b2f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes' type-id='fa9986a5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_camera' size-in-bits='960' is-struct='yes' visibility='default' id='bcd9c5ac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='eye' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='target' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='up' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='field_of_view' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='near_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='far_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='shift' type-id='a60463d4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_canyons' size-in-bits='192' is-struct='yes' visibility='default' id='212a7ba8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='spacing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_capsule' size-in-bits='256' is-struct='yes' visibility='default' id='e1891d1e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='half_axis' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_cave_block' size-in-bits='512' is-struct='yes' visibility='default' id='d5064df4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='level' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='heights' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='vertices' type-id='5a416a68' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_cave_vertex' size-in-bits='224' is-struct='yes' visibility='default' id='ba9bc5fd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='normal' type-id='e69fe307' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='cover' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='152'>
        <var-decl name='on_ground' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='layers' type-id='d351502e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='weights' type-id='d351502e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_change' size-in-bits='1024' is-struct='yes' visibility='default' id='77a4613f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='revision' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='heights' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='normals' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='weights' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='holes' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='chunks' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='cleared' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='caves' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='max_step' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_character' size-in-bits='1216' is-struct='yes' visibility='default' id='97a9df5a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='step_height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_slope' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='snap_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='gravity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='swim_depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='swim_pace' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='velocity' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='on_ground' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='968'>
        <var-decl name='hit_wall' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='976'>
        <var-decl name='hit_ceiling' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='984'>
        <var-decl name='swimming' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='waiting' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='ground_normal' type-id='2aee1265' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_chunk' size-in-bits='96' is-struct='yes' visibility='default' id='0d8a9ce8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='level' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_chunk_buffers' size-in-bits='704' is-struct='yes' visibility='default' id='3c7d6868'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='capacity' type-id='bbd6d20d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='positions' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='normals' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='uvs' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='indices' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='vertex_stride' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='origin' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='seal_skirts' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_chunk_camera' size-in-bits='384' is-struct='yes' visibility='default' id='e5bceb7e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='eye' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='view_projection' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='lod_bias' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_chunk_list' size-in-bits='192' is-struct='yes' visibility='default' id='519cde11'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='chunk_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='visible_chunks' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='draw_calls' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='visible' type-id='a6f761bb' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_chunk_size' size-in-bits='64' is-struct='yes' visibility='default' id='b19c2cac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='index_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_chunking' size-in-bits='192' is-struct='yes' visibility='default' id='52f67ee0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='lod_levels' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='lod_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='skirt_depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_collider' size-in-bits='192' is-struct='yes' visibility='default' id='faa26637'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='field_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fields' type-id='d8e18d68' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mesh' type-id='ac6743df' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_collider_desc' size-in-bits='224' is-struct='yes' visibility='default' id='30102669'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='samples' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stride' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_collider_field' size-in-bits='1088' is-struct='yes' visibility='default' id='f5a0b7b4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='samples_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='samples_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='heights' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='physx_samples' type-id='5ba0b8a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='layers' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='scale' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='rotation' type-id='ea094c0e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='range' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='flip_quad_edges' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_color_map_desc' size-in-bits='384' is-struct='yes' visibility='default' id='45324bd1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='mode' type-id='7ffa2296' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='image' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flip_rows' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='distance' type-id='a2e45d23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_dab_desc' size-in-bits='512' is-struct='yes' visibility='default' id='7d123602'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tool' type-id='bcc20a60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='softness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='layer' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_detail_desc' size-in-bits='192' is-struct='yes' visibility='default' id='3ca2a69a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='spacing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_dev_desc' size-in-bits='256' is-struct='yes' visibility='default' id='42f1e63a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='port' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='48'>
        <var-decl name='serve' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='project' type-id='a9676339' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='on_event' type-id='e60a2cfc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_document_file' size-in-bits='576' is-struct='yes' visibility='default' id='ec9be40d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='role' type-id='c875b331' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='given' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pointer' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='image' type-id='bc29597b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='bytes' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_document_info' size-in-bits='640' is-struct='yes' visibility='default' id='9e94d327'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='format' type-id='f8c8646f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='file_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='terrain' type-id='0c274019' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='material' type-id='72d7b405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='environment' type-id='69d1aded' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='georeference' type-id='6589d62a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='scatter' type-id='02636b02' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='format_version' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_document_source' size-in-bits='704' is-struct='yes' visibility='default' id='cdc5c3e6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='root' type-id='6b9b43fe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='text_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='extras' type-id='f1879276' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='on_error' type-id='4dc0051d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='for_streaming' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_dunes' size-in-bits='192' is-struct='yes' visibility='default' id='7c0fc6d2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='spacing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='wind' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_environment_desc' size-in-bits='1280' is-struct='yes' visibility='default' id='64badc0c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sea' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sea_level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sea_color' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='sea_clarity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='sea_waves' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='sun_azimuth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='sun_elevation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='sun_intensity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='sun_size' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='sky_image' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='sky_rotation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='sky_intensity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='clouds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='haze' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='fog_visibility' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='fog_level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='fog_thickness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='exposure' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_erosion_desc' size-in-bits='640' is-struct='yes' visibility='default' id='82351714'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='hydraulic' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='gullies' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='deposition' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='thermal' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='talus' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='crags' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='strata' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='base_level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_error' size-in-bits='18624' is-struct='yes' visibility='default' id='6defa7a3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='status' type-id='a3bdb4d8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='code' type-id='ac1fa8c0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='message' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8384'>
        <var-decl name='file' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16576'>
        <var-decl name='pointer' type-id='d1617432' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_export_desc' size-in-bits='1280' is-struct='yes' visibility='default' id='69b9b2ab'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='content' type-id='895f387e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='engine' type-id='b6daece4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='tiles_x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tiles_z' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='texture_size' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_error' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_slope' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pixels_x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='pixels_z' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='south_row_first' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='height_range' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='document' type-id='9e2c9763' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='material' type-id='72d7b405' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='write_geotiff' type-id='c8bb1b73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='report' type-id='e60a2cfc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='scatter' type-id='02636b02' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='scatter_mode' type-id='ca1b3a65' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='cells' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='gpu_instancing' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_focus' size-in-bits='256' is-struct='yes' visibility='default' id='6dd0b2fd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_frame_desc' size-in-bits='1216' is-struct='yes' visibility='default' id='bfbe9f28'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='view' type-id='2b35c127' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pixel_error' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='lod_bias' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='time' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='frustum_culling' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='receive_shadows' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='antialias' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='280'>
        <var-decl name='sky' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='tone_map' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='296'>
        <var-decl name='forward' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='304'>
        <var-decl name='timed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='312'>
        <var-decl name='eye_adaptation' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='cursor' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='cursor_radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='page_budget' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='lamp_reach' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='lights' type-id='7f6b4b20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='light_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='actor_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='actors' type-id='97e88fbf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='draw' type-id='3a939139' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='draw_steps' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='encoder' type-id='9d2ad3a2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_georeference' size-in-bits='320' is-struct='yes' visibility='default' id='74e280f9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='crs' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='west' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='south' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='east' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='north' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_gpu_info' size-in-bits='1216' is-struct='yes' visibility='default' id='aa8823d0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='device' type-id='44d479e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='adapter' type-id='b4ba1e58' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='e3204322' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='software' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1160'>
        <var-decl name='timestamps' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1184'>
        <var-decl name='window_format' type-id='003406db' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_grid' size-in-bits='192' is-struct='yes' visibility='default' id='872eb67f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='samples_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='samples_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_heightfield' size-in-bits='768' is-struct='yes' visibility='default' id='f4d4ad48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='samples_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='samples_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='spacing_x' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='spacing_z' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='center' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='range' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='splits_from_first_sample' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='heights' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='holes' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='layers' type-id='9f7200cf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_hit' size-in-bits='512' is-struct='yes' visibility='default' id='d5b4fc7c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='hit' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='inside' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='point' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='normal' type-id='2aee1265' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_host' size-in-bits='576' is-struct='yes' visibility='default' id='f793ea05'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='thread_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='run_tasks' type-id='c38dd5ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='e80f9672' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='warn' type-id='4dc0051d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='baseline_kernels' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='cache' type-id='327f146a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_image' size-in-bits='192' is-struct='yes' visibility='default' id='243eb4a0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='channels' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='type' type-id='a4cbcadf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pixels' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_import_desc' size-in-bits='1408' is-struct='yes' visibility='default' id='6e1d8b52'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='input_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='inputs' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='spacing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='height_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='height_offset' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='has_height_offset' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='south_row_first' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='encoding' type-id='cee5b037' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='byte_order' type-id='ecce7deb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='raw_size' type-id='337c1cdd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='crop' type-id='6f6d70c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='bounds' type-id='ea094c0e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='resolution' type-id='337c1cdd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='holes' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1032'>
        <var-decl name='smooth_steps' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='textures' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1048'>
        <var-decl name='force' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='note' type-id='8102f025' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='keep_outliers' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='detail' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_import_paths_desc' size-in-bits='384' is-struct='yes' visibility='default' id='12dcd453'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='47326b25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='document' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='where' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_import_paths_result' size-in-bits='192' is-struct='yes' visibility='default' id='c748a1cb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='road_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='river_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='known_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='other_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='widened_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_import_result' size-in-bits='448' is-struct='yes' visibility='default' id='80c71afe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='samples_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='samples_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='heights' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='missing_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_instance' size-in-bits='640' is-struct='yes' visibility='default' id='149e1d48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='up' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='yaw' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='entry' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='off_ground' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_instance_desc' size-in-bits='384' is-struct='yes' visibility='default' id='c254b970'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='on_ground' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='yaw' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_island' size-in-bits='128' is-struct='yes' visibility='default' id='0bc821f2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_json' size-in-bits='192' is-struct='yes' visibility='default' id='81048e19'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='1d0b0b95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_json_extras' size-in-bits='96' is-struct='yes' visibility='default' id='62658419'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='comment_line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='trailing_comma_line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='too_deep_line' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_lake_desc' size-in-bits='320' is-struct='yes' visibility='default' id='3a5609d8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='at' type-id='29ee10d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='spared' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_layer_desc' size-in-bits='1152' is-struct='yes' visibility='default' id='810c2c7c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='triplanar' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tiling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='color' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='albedo' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='normal' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='roughness_map' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='height_map' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='wall_albedo' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='wall_normal' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='wall_roughness_map' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='wall_height_map' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='roughness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='normal_strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='variation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='green_down' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1032'>
        <var-decl name='hide_tiling' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='relief' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_light' size-in-bits='960' is-struct='yes' visibility='default' id='2aaf6465'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='color' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='intensity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='range' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='direction' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='cone_angle' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='cone_softness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_load_options' size-in-bits='576' is-struct='yes' visibility='default' id='952a4352'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='textures' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='read' type-id='1c01a1e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='depends_on' type-id='8102f025' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='wants' type-id='72c21d8d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='on_error' type-id='4dc0051d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='for_streaming' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_manifest_desc' size-in-bits='320' is-struct='yes' visibility='default' id='6258861e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='base' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_material_desc' size-in-bits='960' is-struct='yes' visibility='default' id='e9821d12'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='layer_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='layers' type-id='aaafcdd5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='roughness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='metallic' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='height_blend' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='variation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='variation_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='texture_mebibytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='color_map' type-id='445954fa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='shader' type-id='c8d682d1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='post_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='uniform_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='texture_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='posts' type-id='c8d682d1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='uniforms' type-id='c08b3c62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='textures' type-id='20cde013' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_mesh' size-in-bits='576' is-struct='yes' visibility='default' id='f39ae2be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origin' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='positions' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='normals' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='uvs' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='indices' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='layers' type-id='ae3e8ca6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_model' size-in-bits='512' is-struct='yes' visibility='default' id='d46c9138'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='part_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vertices' type-id='23dc66ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='indices' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='parts' type-id='c553a432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='samplers' type-id='15ab6f87' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='collision_positions' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='collision_triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_model_part' size-in-bits='512' is-struct='yes' visibility='default' id='a2fac074'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first_vertex' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='index_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='level' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='color' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='alpha_cutoff' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='translucency' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='image' type-id='bc29597b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_model_sampler' size-in-bits='96' is-struct='yes' visibility='default' id='4a023b2f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='wrap_u' type-id='5ea2bf12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='wrap_v' type-id='5ea2bf12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='nearest' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_model_vertex' size-in-bits='288' is-struct='yes' visibility='default' id='f0baae07'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='normal' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='uv' type-id='83214edf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='color' type-id='d3490169' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='280'>
        <var-decl name='openness' type-id='b96825af' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_noise_desc' size-in-bits='1216' is-struct='yes' visibility='default' id='4f981469'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='octaves' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='terraces' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='frequency' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='lacunarity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='persistence' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ridged' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='type' type-id='16bf9955' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='center' type-id='29ee10d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='base' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='warp' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='island' type-id='16acf323' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='canyons' type-id='0706da5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='dunes' type-id='c5a775d9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_object' size-in-bits='128' is-struct='yes' visibility='default' id='2033deb0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entry' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_object_collider' size-in-bits='640' is-struct='yes' visibility='default' id='2e840595'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='object' type-id='f14ed8b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rotation' type-id='ea094c0e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_object_shape' size-in-bits='384' is-struct='yes' visibility='default' id='a2fa019e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='ce77a676' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='half_height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='positions' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_packed_instance' size-in-bits='96' is-struct='yes' visibility='default' id='750ba893'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='z' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='yaw' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='80'>
        <var-decl name='scale' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='88'>
        <var-decl name='slot' type-id='b96825af' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_path_follow' size-in-bits='256' is-struct='yes' visibility='default' id='4eb462b4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='enabled' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='downhill' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_grade' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='smoothing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='offset' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_path_point' size-in-bits='320' is-struct='yes' visibility='default' id='ec44ffc5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bank' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_physics_changes' size-in-bits='320' is-struct='yes' visibility='default' id='d4b04092'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='removed_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='added_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='moved_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='removed' type-id='940a198f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='added' type-id='940a198f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='moved' type-id='940a198f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_physics_desc' size-in-bits='192' is-struct='yes' visibility='default' id='c97a03d8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='engine' type-id='5e070b82' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='square_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='objects' type-id='337e1358' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_physics_shape' size-in-bits='1536' is-struct='yes' visibility='default' id='3dffd6be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='ce77a676' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='object' type-id='f14ed8b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='rotation' type-id='ea094c0e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='bounds' type-id='b89b89c3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='field' type-id='384827fd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1184'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='positions' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='layers' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='half_height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_physx_sample' size-in-bits='32' is-struct='yes' visibility='default' id='398925ac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='height' type-id='23bd8cb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='materials' type-id='0f4b9e74' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_problem' size-in-bits='18656' is-struct='yes' visibility='default' id='0067343a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='severity' type-id='17e8d4a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='error' type-id='c9ec3a20' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_project_desc' size-in-bits='768' is-struct='yes' visibility='default' id='e95d34f0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='hash_length' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='asset_root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='public_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='manifest_file_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='base' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='settings_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='config' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='schemas' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='options' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='validate' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_project_info' size-in-bits='320' is-struct='yes' visibility='default' id='c77ba6b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='asset_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='error_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='warning_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='development_manifest_path' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_range' size-in-bits='128' is-struct='yes' visibility='default' id='a2876310'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='low' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='high' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_ray' size-in-bits='448' is-struct='yes' visibility='default' id='a7032465'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='origin' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='direction' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_record_store' size-in-bits='512' is-struct='yes' visibility='default' id='dbbf3978'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='list' type-id='956df456' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='read' type-id='a23eeb0a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='write' type-id='62f3bbfd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='finish' type-id='90d38f5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='close' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_region' size-in-bits='128' is-struct='yes' visibility='default' id='7b7319b3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='depth' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_render_stats' size-in-bits='1536' is-struct='yes' visibility='default' id='3889a903'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='patch_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='visible_patches' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='draw_calls' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='pages_uploaded' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='triangles' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pixel_error' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='terrain_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='total_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pass_milliseconds' type-id='9ed8d905' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='instances' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='lights' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1504'>
        <var-decl name='actors' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_renderer_desc' size-in-bits='384' is-struct='yes' visibility='default' id='397d048c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='44d479e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='adapter' type-id='b4ba1e58' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='window' type-id='bac4d199' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='memory_budget' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_rule_desc' size-in-bits='1792' is-struct='yes' visibility='default' id='87b403ef'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='height' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='slope' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='aspect' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='curvature' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='noise' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='noise_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='mask' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='flow' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='sediment' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='water_depth' type-id='960aa41d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='water_distance' type-id='960aa41d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_scatter_desc' size-in-bits='384' is-struct='yes' visibility='default' id='353a44e1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='entry_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entries' type-id='a9638e0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sea_level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='on_demand' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='regrows' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_scatter_entry' size-in-bits='2560' is-struct='yes' visibility='default' id='392a16e4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='seed' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='density' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='slope' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='height' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='layer_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='layers' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='layer_threshold' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='density_map' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='clumping' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='clump_size' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='spacing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='scale' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='random_yaw' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1032'>
        <var-decl name='align_to_normal' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='on_demand' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='max_instances' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='mesh' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='model' type-id='0fd3e31b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='lod_model' type-id='0fd3e31b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='lod_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='draw_distance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='albedo' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='tint' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='color_variation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='alpha_cutoff' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='wind' type-id='e9a85f0c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='cast_shadows' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='water_depth' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='water_distance' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='placed' type-id='00859c23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='placed_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2400'>
        <var-decl name='collider' type-id='7d4adf81' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='footprint' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='regrows' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_scatter_info' size-in-bits='384' is-struct='yes' visibility='default' id='a6928fec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='entry' type-id='a9638e0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tile_size' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tiles' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reach' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_shader_texture' size-in-bits='192' is-struct='yes' visibility='default' id='6f9ac65a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='srgb' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='normal' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='array' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='unbound' type-id='d7101f5f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_shader_uniform' size-in-bits='1472' is-struct='yes' visibility='default' id='4f09e355'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tooltip' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='type' type-id='a327adef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='color' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='has_range' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='240'>
        <var-decl name='has_step' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='range' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='step' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='value' type-id='9ed8d905' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_target' size-in-bits='448' is-struct='yes' visibility='default' id='fed18ebe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='sample_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='color' type-id='5987a6f9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='color_format' type-id='003406db' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='resolve' type-id='5987a6f9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='depth' type-id='5987a6f9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='depth_format' type-id='003406db' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reversed_depth' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='424'>
        <var-decl name='clear' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_terrain_desc' size-in-bits='1984' is-struct='yes' visibility='default' id='3f2ba95c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='samples_x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='samples_z' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='surface' type-id='84110d35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='heights' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='noise' type-id='2f326566' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='holes' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='layer_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='fallback_layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='layer_names' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='rule_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='control_map_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='rules' type-id='858f81a6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='control_maps' type-id='a5f4e953' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='chunking' type-id='5763d5d5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='ignifx_edges' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='erosion' type-id='987bf901' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='brush_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1184'>
        <var-decl name='tag_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='brushes' type-id='95d73314' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='tags' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='sculpt' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='sculpt_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='volume_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='volumes' type-id='26f1187e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='read_heights' type-id='3ac70868' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='heights_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='heights_stamp' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='detail' type-id='96f3bee9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='water' type-id='dae571a3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='sea_level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_terrain_info' size-in-bits='1600' is-struct='yes' visibility='default' id='4539e749'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='samples_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='samples_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='spacing_x' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='spacing_z' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='heights' type-id='a2e45d23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='surface' type-id='84110d35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='texels_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='texels_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='layer_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='fallback_layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='chunking' type-id='5763d5d5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='chunks_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='chunks_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='transform' type-id='1c2c230e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='hole_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='revision' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='cave_triangle_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='read_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1544'>
        <var-decl name='streamed' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_texture_set' size-in-bits='768' is-struct='yes' visibility='default' id='188f4975'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='albedo' type-id='bc29597b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='normal' type-id='bc29597b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='height' type-id='bc29597b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='roughness' type-id='bc29597b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_texture_value' size-in-bits='192' is-struct='yes' visibility='default' id='1cda3844'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='images' type-id='07656be6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_tile_request' size-in-bits='576' is-struct='yes' visibility='default' id='941e21f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ticket' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_transform' size-in-bits='448' is-struct='yes' visibility='default' id='c818f38d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='scale' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='yaw' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_uniform_value' size-in-bits='1152' is-struct='yes' visibility='default' id='879cc00f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='numbers' type-id='9ed8d905' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_vec2' size-in-bits='128' is-struct='yes' visibility='default' id='13843c47'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_vec3' size-in-bits='192' is-struct='yes' visibility='default' id='12843ab4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_volume_desc' size-in-bits='960' is-struct='yes' visibility='default' id='6a8906cf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='resolution' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='size' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='rotation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='tilt' type-id='29ee10d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='fill_height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='smoothing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='crumb_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='tag_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='tags' type-id='13956559' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_water' size-in-bits='320' is-struct='yes' visibility='default' id='1ff1a0aa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='df2cba2c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='depth' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flow' type-id='29ee10d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_water_desc' size-in-bits='384' is-struct='yes' visibility='default' id='e260ad7a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='lake_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='lakes' type-id='c962c16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='basin_area' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='river_catchment' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='river_width' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='measures_distance' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_water_mesh' size-in-bits='384' is-struct='yes' visibility='default' id='14bf6322'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origin' type-id='2aee1265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='vertices' type-id='4e94b426' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_water_mesh_desc' size-in-bits='256' is-struct='yes' visibility='default' id='b718cfd2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='conventions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cells' type-id='23fdb972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='level' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='with_sea' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_water_sample' size-in-bits='160' is-struct='yes' visibility='default' id='be8ffabd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='level' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flow' type-id='83214edf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='slope' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='df2cba2c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_water_vertex' size-in-bits='320' is-struct='yes' visibility='default' id='88f88a71'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='coarser_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flow' type-id='83214edf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='slope' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='depth' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='draped' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='kind' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_wgsl_source' size-in-bits='192' is-struct='yes' visibility='default' id='472057ae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_wind' size-in-bits='192' is-struct='yes' visibility='default' id='1b5e908d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='strength' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frequency' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='height' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_world_desc' size-in-bits='704' is-struct='yes' visibility='default' id='b0ffe80b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='thread_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='budget' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='index' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='index_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='host' type-id='14eb040e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='read' type-id='2b7f2e73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='terrain' type-id='0c274019' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='builds_elsewhere' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='close' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='karst_world_info' size-in-bits='512' is-struct='yes' visibility='default' id='78001372'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='level_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='precision' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='document' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='budget' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='memory' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tile_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='missing_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='failed_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='short_of_memory' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='source_memory' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='WGPUAdapter' type-id='31fce865' id='b4ba1e58'/>
    <typedef-decl name='WGPUChainedStruct' type-id='af3d6f5d' id='ebe55bb2'/>
    <typedef-decl name='WGPUCommandEncoder' type-id='fdccd319' id='9d2ad3a2'/>
    <typedef-decl name='WGPUDevice' type-id='43caab12' id='44d479e7'/>
    <typedef-decl name='WGPUSType' type-id='1fa5e4b2' id='0fa8d10e'/>
    <typedef-decl name='WGPUSurfaceSourceMetalLayer' type-id='b1a27fd2' id='03128e69'/>
    <typedef-decl name='WGPUSurfaceSourceWaylandSurface' type-id='8ac55d73' id='eef4c358'/>
    <typedef-decl name='WGPUSurfaceSourceWindowsHWND' type-id='12d8610c' id='99a3ecb9'/>
    <typedef-decl name='WGPUSurfaceSourceXlibWindow' type-id='58679ee5' id='d0a8d1f2'/>
    <typedef-decl name='WGPUTextureFormat' type-id='f3392647' id='003406db'/>
    <typedef-decl name='WGPUTextureView' type-id='a237ed46' id='5987a6f9'/>
    <typedef-decl name='__int16_t' type-id='95e97e5f' id='03896e23'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint16_t' type-id='f0981eec' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eed' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int16_t' type-id='03896e23' id='23bd8cb5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='karst_adaptive_desc' type-id='c412526f' id='763070c8'/>
    <typedef-decl name='karst_bake_desc' type-id='c0bf859e' id='9365fc05'/>
    <typedef-decl name='karst_bake_result' type-id='1ee7b9ea' id='a0cc90dd'/>
    <typedef-decl name='karst_band' type-id='52be252c' id='960aa41d'/>
    <typedef-decl name='karst_box' type-id='6fc1438c' id='b89b89c3'/>
    <typedef-decl name='karst_brush_desc' type-id='817620d3' id='73b64146'/>
    <typedef-decl name='karst_brush_id' type-id='9c313c2d' id='c0893966'/>
    <typedef-decl name='karst_brush_mode' type-id='d72e64d8' id='3c8fd014'/>
    <typedef-decl name='karst_brush_noise' type-id='51984fdc' id='167cabc7'/>
    <typedef-decl name='karst_brush_paint' type-id='7a044afe' id='3cda45b1'/>
    <typedef-decl name='karst_brush_pattern' type-id='ba9fcdff' id='149b5253'/>
    <typedef-decl name='karst_brush_stamp' type-id='2db78119' id='17a18102'/>
    <typedef-decl name='karst_byte_order' type-id='7235616f' id='ecce7deb'/>
    <typedef-decl name='karst_bytes' type-id='c031ba4e' id='98550cdd'/>
    <typedef-decl name='karst_cache' type-id='25b5166f' id='b56cd054'/>
    <typedef-decl name='karst_cache_key' type-id='c7809b2f' id='433fd1d8'/>
    <typedef-decl name='karst_camera' type-id='bcd9c5ac' id='de3c2995'/>
    <typedef-decl name='karst_canyons' type-id='212a7ba8' id='0706da5b'/>
    <typedef-decl name='karst_capsule' type-id='e1891d1e' id='915ccbb1'/>
    <typedef-decl name='karst_cave_block' type-id='d5064df4' id='a9944d6d'/>
    <typedef-decl name='karst_cave_block_callback' type-id='570e28f8' id='cc4ddde9'/>
    <typedef-decl name='karst_cave_vertex' type-id='ba9bc5fd' id='67397da2'/>
    <typedef-decl name='karst_change' type-id='77a4613f' id='a13f0fa2'/>
    <typedef-decl name='karst_change_callback' type-id='c4b179ad' id='dd590560'/>
    <typedef-decl name='karst_character' type-id='97a9df5a' id='4e7c26a1'/>
    <typedef-decl name='karst_chunk' type-id='0d8a9ce8' id='af3df083'/>
    <typedef-decl name='karst_chunk_buffers' type-id='3c7d6868' id='7725a707'/>
    <typedef-decl name='karst_chunk_camera' type-id='e5bceb7e' id='9874a633'/>
    <typedef-decl name='karst_chunk_list' type-id='519cde11' id='72b13d7c'/>
    <typedef-decl name='karst_chunk_size' type-id='b19c2cac' id='bbd6d20d'/>
    <typedef-decl name='karst_chunk_view' type-id='89f02c88' id='8ebe586d'/>
    <typedef-decl name='karst_chunking' type-id='52f67ee0' id='5763d5d5'/>
    <typedef-decl name='karst_collider' type-id='faa26637' id='367c54d6'/>
    <typedef-decl name='karst_collider_desc' type-id='30102669' id='39e48a06'/>
    <typedef-decl name='karst_collider_field' type-id='f5a0b7b4' id='3a813535'/>
    <typedef-decl name='karst_collider_kind' type-id='5c6b00bd' id='7d4adf81'/>
    <typedef-decl name='karst_color_map_desc' type-id='45324bd1' id='3de462c4'/>
    <typedef-decl name='karst_color_map_mode' type-id='e678100a' id='7ffa2296'/>
    <typedef-decl name='karst_convention' type-id='319641bd' id='cb12db79'/>
    <typedef-decl name='karst_dab_desc' type-id='7d123602' id='c604083f'/>
    <typedef-decl name='karst_detail_desc' type-id='3ca2a69a' id='d872b5e9'/>
    <typedef-decl name='karst_dev' type-id='032e1d6a' id='ed7c16ad'/>
    <typedef-decl name='karst_dev_desc' type-id='42f1e63a' id='2dc81257'/>
    <typedef-decl name='karst_document' type-id='3439389e' id='c374ac0b'/>
    <typedef-decl name='karst_document_file' type-id='ec9be40d' id='64e8aeaa'/>
    <typedef-decl name='karst_document_format' type-id='f708a74b' id='f8c8646f'/>
    <typedef-decl name='karst_document_info' type-id='9e94d327' id='836c0e20'/>
    <typedef-decl name='karst_document_source' type-id='cdc5c3e6' id='435104a9'/>
    <typedef-decl name='karst_dunes' type-id='7c0fc6d2' id='c5a775d9'/>
    <typedef-decl name='karst_engine' type-id='d79eda00' id='b6daece4'/>
    <typedef-decl name='karst_environment_desc' type-id='64badc0c' id='67f8b765'/>
    <typedef-decl name='karst_erosion_desc' type-id='82351714' id='dede95a1'/>
    <typedef-decl name='karst_error' type-id='6defa7a3' id='c9ec3a20'/>
    <typedef-decl name='karst_export_content' type-id='fc9acea2' id='895f387e'/>
    <typedef-decl name='karst_export_desc' type-id='69b9b2ab' id='403257a4'/>
    <typedef-decl name='karst_export_scatter' type-id='5ba5fa21' id='ca1b3a65'/>
    <typedef-decl name='karst_file_role' type-id='a0a7ff45' id='c875b331'/>
    <typedef-decl name='karst_focus' type-id='6dd0b2fd' id='20dc5cda'/>
    <typedef-decl name='karst_follow_ground' type-id='9a8e49e3' id='963eaec7'/>
    <typedef-decl name='karst_frame_desc' type-id='bfbe9f28' id='81831eb9'/>
    <typedef-decl name='karst_georeference' type-id='74e280f9' id='ca9b09b4'/>
    <typedef-decl name='karst_geotiff_writer' type-id='f14e3395' id='7d7a9616'/>
    <typedef-decl name='karst_glfw_surface' type-id='a7e11702' id='36eae1f2'/>
    <typedef-decl name='karst_gpu_info' type-id='aa8823d0' id='06504009'/>
    <typedef-decl name='karst_grid' type-id='872eb67f' id='46f62bee'/>
    <typedef-decl name='karst_height_encoding' type-id='f0188ca3' id='cee5b037'/>
    <typedef-decl name='karst_height_reader' type-id='259d5314' id='555e6d69'/>
    <typedef-decl name='karst_heightfield' type-id='f4d4ad48' id='64f7df4f'/>
    <typedef-decl name='karst_history' type-id='5cf8d825' id='c27fb03e'/>
    <typedef-decl name='karst_hit' type-id='d5b4fc7c' id='06e19067'/>
    <typedef-decl name='karst_host' type-id='f793ea05' id='bb330f00'/>
    <typedef-decl name='karst_image' type-id='243eb4a0' id='bc29597b'/>
    <typedef-decl name='karst_image_format' type-id='1054a033' id='25b7d29f'/>
    <typedef-decl name='karst_import_desc' type-id='6e1d8b52' id='14ca708d'/>
    <typedef-decl name='karst_import_paths_desc' type-id='12dcd453' id='b657aaf0'/>
    <typedef-decl name='karst_import_paths_result' type-id='c748a1cb' id='c98c5b14'/>
    <typedef-decl name='karst_import_result' type-id='80c71afe' id='e2256af5'/>
    <typedef-decl name='karst_instance' type-id='149e1d48' id='696aba11'/>
    <typedef-decl name='karst_instance_callback' type-id='4769f156' id='fdac4b0d'/>
    <typedef-decl name='karst_instance_desc' type-id='c254b970' id='c7c9d5eb'/>
    <typedef-decl name='karst_island' type-id='0bc821f2' id='16acf323'/>
    <typedef-decl name='karst_json' type-id='81048e19' id='33dc99b0'/>
    <typedef-decl name='karst_json_extras' type-id='62658419' id='f1879276'/>
    <typedef-decl name='karst_json_type' type-id='c47b1869' id='1d0b0b95'/>
    <typedef-decl name='karst_key_callback' type-id='2fa85918' id='1ab39b89'/>
    <typedef-decl name='karst_lake_desc' type-id='3a5609d8' id='ad60bcaf'/>
    <typedef-decl name='karst_layer_desc' type-id='810c2c7c' id='41eba5cd'/>
    <typedef-decl name='karst_light' type-id='2aaf6465' id='c21d6e3a'/>
    <typedef-decl name='karst_load_options' type-id='952a4352' id='3fa74a4f'/>
    <typedef-decl name='karst_manifest' type-id='2b6eba0e' id='bb2b8a5f'/>
    <typedef-decl name='karst_manifest_desc' type-id='6258861e' id='baf18af1'/>
    <typedef-decl name='karst_material_desc' type-id='e9821d12' id='550e403d'/>
    <typedef-decl name='karst_mesh' type-id='f39ae2be' id='2b017abf'/>
    <typedef-decl name='karst_model' type-id='d46c9138' id='da0362c3'/>
    <typedef-decl name='karst_model_part' type-id='a2fac074' id='91cdb8b1'/>
    <typedef-decl name='karst_model_sampler' type-id='4a023b2f' id='224bb6c4'/>
    <typedef-decl name='karst_model_vertex' type-id='f0baae07' id='2e5d3602'/>
    <typedef-decl name='karst_noise_desc' type-id='4f981469' id='b63899f8'/>
    <typedef-decl name='karst_noise_type' type-id='1227f489' id='16bf9955'/>
    <typedef-decl name='karst_object' type-id='2033deb0' id='f14ed8b5'/>
    <typedef-decl name='karst_object_collider' type-id='2e840595' id='f998ae1e'/>
    <typedef-decl name='karst_object_shape' type-id='a2fa019e' id='f7e8f31b'/>
    <typedef-decl name='karst_objects' type-id='74a7acf9' id='a51f3fb2'/>
    <typedef-decl name='karst_output' type-id='69482346' id='c45a45bf'/>
    <typedef-decl name='karst_ownership' type-id='d868c07f' id='8a807723'/>
    <typedef-decl name='karst_packed_instance' type-id='750ba893' id='32a39a40'/>
    <typedef-decl name='karst_pass' type-id='d882e30b' id='77873a27'/>
    <typedef-decl name='karst_path_curve' type-id='45892b25' id='c380d3a9'/>
    <typedef-decl name='karst_path_follow' type-id='4eb462b4' id='0cdc8573'/>
    <typedef-decl name='karst_path_point' type-id='ec44ffc5' id='3b3ccbd8'/>
    <typedef-decl name='karst_paths_kind' type-id='ab0c0c29' id='47326b25'/>
    <typedef-decl name='karst_physics' type-id='0d8dd190' id='8d078faf'/>
    <typedef-decl name='karst_physics_changes' type-id='d4b04092' id='7a71b141'/>
    <typedef-decl name='karst_physics_desc' type-id='c97a03d8' id='7dfcd461'/>
    <typedef-decl name='karst_physics_engine' type-id='e82d4d66' id='5e070b82'/>
    <typedef-decl name='karst_physics_shape' type-id='3dffd6be' id='96c61605'/>
    <typedef-decl name='karst_physx_sample' type-id='398925ac' id='83d0b609'/>
    <typedef-decl name='karst_pixel_type' type-id='7105c67b' id='a4cbcadf'/>
    <typedef-decl name='karst_problem' type-id='0067343a' id='80008c9d'/>
    <typedef-decl name='karst_project' type-id='cbb77bc8' id='10e7d767'/>
    <typedef-decl name='karst_project_desc' type-id='e95d34f0' id='59adb039'/>
    <typedef-decl name='karst_project_info' type-id='c77ba6b5' id='d52f8154'/>
    <typedef-decl name='karst_project_json' type-id='b4018e3e' id='551a284a'/>
    <typedef-decl name='karst_range' type-id='a2876310' id='a2e45d23'/>
    <typedef-decl name='karst_ray' type-id='a7032465' id='f5e8016a'/>
    <typedef-decl name='karst_record_store' type-id='dbbf3978' id='c3ba3dd5'/>
    <typedef-decl name='karst_region' type-id='7b7319b3' id='23fdb972'/>
    <typedef-decl name='karst_render_stats' type-id='3889a903' id='d5a8aa52'/>
    <typedef-decl name='karst_renderer' type-id='406753c4' id='0cc2096d'/>
    <typedef-decl name='karst_renderer_desc' type-id='397d048c' id='f8b68517'/>
    <typedef-decl name='karst_rule_desc' type-id='87b403ef' id='57a05f38'/>
    <typedef-decl name='karst_save_mode' type-id='4ecf66db' id='e3d12f87'/>
    <typedef-decl name='karst_scatter' type-id='389dd52f' id='8fd95804'/>
    <typedef-decl name='karst_scatter_desc' type-id='353a44e1' id='d45e6acc'/>
    <typedef-decl name='karst_scatter_entry' type-id='392a16e4' id='84898b4f'/>
    <typedef-decl name='karst_scatter_info' type-id='a6928fec' id='da1e89d9'/>
    <typedef-decl name='karst_severity' type-id='de5592c5' id='17e8d4a1'/>
    <typedef-decl name='karst_shader' type-id='76541236' id='f32db35f'/>
    <typedef-decl name='karst_shader_form' type-id='388918c2' id='d0552326'/>
    <typedef-decl name='karst_shader_texture' type-id='6f9ac65a' id='cc6376db'/>
    <typedef-decl name='karst_shader_uniform' type-id='4f09e355' id='b73b20f8'/>
    <typedef-decl name='karst_shape_kind' type-id='c9b9088a' id='ce77a676'/>
    <typedef-decl name='karst_stamp_blend' type-id='3646d701' id='ac794acd'/>
    <typedef-decl name='karst_status' type-id='7301c3a4' id='a3bdb4d8'/>
    <typedef-decl name='karst_surface' type-id='2a9ae379' id='84110d35'/>
    <typedef-decl name='karst_target' type-id='fed18ebe' id='35db83a7'/>
    <typedef-decl name='karst_task' type-id='609191f2' id='e2cf9f4b'/>
    <typedef-decl name='karst_terrain' type-id='619e5fb4' id='8a08d547'/>
    <typedef-decl name='karst_terrain_desc' type-id='3f2ba95c' id='1bfe2ed9'/>
    <typedef-decl name='karst_terrain_info' type-id='4539e749' id='977e6cf4'/>
    <typedef-decl name='karst_texture_default' type-id='154037bb' id='d7101f5f'/>
    <typedef-decl name='karst_texture_set' type-id='188f4975' id='e2793d62'/>
    <typedef-decl name='karst_texture_value' type-id='1cda3844' id='fbf01fbb'/>
    <typedef-decl name='karst_tile_reader' type-id='7f83c209' id='7b4f47d8'/>
    <typedef-decl name='karst_tile_request' type-id='941e21f1' id='33dffa68'/>
    <typedef-decl name='karst_tool' type-id='744df4d4' id='bcc20a60'/>
    <typedef-decl name='karst_transform' type-id='c818f38d' id='1c2c230e'/>
    <typedef-decl name='karst_uniform_type' type-id='c248ee43' id='a327adef'/>
    <typedef-decl name='karst_uniform_value' type-id='879cc00f' id='af92f32c'/>
    <typedef-decl name='karst_vec2' type-id='13843c47' id='29ee10d2'/>
    <typedef-decl name='karst_vec3' type-id='12843ab4' id='2aee1265'/>
    <typedef-decl name='karst_view' type-id='32a4fbf3' id='2b35c127'/>
    <typedef-decl name='karst_volume_desc' type-id='6a8906cf' id='31c0db70'/>
    <typedef-decl name='karst_watcher' type-id='48d0c06d' id='d5953246'/>
    <typedef-decl name='karst_water' type-id='1ff1a0aa' id='402af551'/>
    <typedef-decl name='karst_water_desc' type-id='e260ad7a' id='87fd062b'/>
    <typedef-decl name='karst_water_kind' type-id='878bfeb0' id='df2cba2c'/>
    <typedef-decl name='karst_water_mesh' type-id='14bf6322' id='2718e773'/>
    <typedef-decl name='karst_water_mesh_desc' type-id='b718cfd2' id='34101fe5'/>
    <typedef-decl name='karst_water_sample' type-id='be8ffabd' id='21af37a0'/>
    <typedef-decl name='karst_water_vertex' type-id='88f88a71' id='4fd8ff18'/>
    <typedef-decl name='karst_wgsl_problem_callback' type-id='b9ad18b9' id='92001b8f'/>
    <typedef-decl name='karst_wgsl_source' type-id='472057ae' id='052faab1'/>
    <typedef-decl name='karst_wind' type-id='1b5e908d' id='e9a85f0c'/>
    <typedef-decl name='karst_world' type-id='f87636f1' id='9acc8dba'/>
    <typedef-decl name='karst_world_desc' type-id='b0ffe80b' id='47bd496a'/>
    <typedef-decl name='karst_world_info' type-id='78001372' id='5a8aeaab'/>
    <typedef-decl name='karst_wrap' type-id='7e25a75e' id='5ea2bf12'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='64' id='337c1cdd'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='128' id='6f6d70c7'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='16' id='0f4b9e74'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='24' id='d3490169'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='32' id='d351502e'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <union-decl name='karst_glfw_surface' size-in-bits='256' visibility='default' id='a7e11702'>
      <data-member access='public'>
        <var-decl name='win32' type-id='99a3ecb9' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='cocoa' type-id='03128e69' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='wayland' type-id='eef4c358' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='x11' type-id='d0a8d1f2' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='chain' type-id='ebe55bb2' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='boolean' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='number' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='string' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='items' type-id='6b9b43ff' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eed'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eec'/>
    <pointer-type-def type-id='e555ecf5' size-in-bits='64' id='31fce865'/>
    <pointer-type-def type-id='14fa2681' size-in-bits='64' id='fdccd319'/>
    <pointer-type-def type-id='ab14bbb4' size-in-bits='64' id='43caab12'/>
    <pointer-type-def type-id='f4d1d890' size-in-bits='64' id='a237ed46'/>
    <pointer-type-def type-id='e0e37a39' size-in-bits='64' id='af3b614d'/>
    <pointer-type-def type-id='0b42b4f7' size-in-bits='64' id='728d3ceb'/>
    <pointer-type-def type-id='3e831bea' size-in-bits='64' id='06209a84'/>
    <pointer-type-def type-id='38529e9a' size-in-bits='64' id='47362eac'/>
    <pointer-type-def type-id='8e609f97' size-in-bits='64' id='f7a12d3b'/>
    <pointer-type-def type-id='1b7a135e' size-in-bits='64' id='9cd0cc58'/>
    <pointer-type-def type-id='c640beba' size-in-bits='64' id='0a887e34'/>
    <pointer-type-def type-id='3b93e57e' size-in-bits='64' id='9fe3fe40'/>
    <pointer-type-def type-id='958ef30c' size-in-bits='64' id='f778a6ce'/>
    <pointer-type-def type-id='a3d5e9e3' size-in-bits='64' id='3007ce0f'/>
    <pointer-type-def type-id='a92dfd14' size-in-bits='64' id='40a05e1e'/>
    <pointer-type-def type-id='522083cf' size-in-bits='64' id='e7e54393'/>
    <pointer-type-def type-id='40e3181e' size-in-bits='64' id='196b9fe0'/>
    <pointer-type-def type-id='ff676255' size-in-bits='64' id='f3842c61'/>
    <pointer-type-def type-id='bfd499e0' size-in-bits='64' id='1175f7e2'/>
    <pointer-type-def type-id='953b92f5' size-in-bits='64' id='40438021'/>
    <pointer-type-def type-id='eb185df6' size-in-bits='64' id='972af408'/>
    <pointer-type-def type-id='a886d696' size-in-bits='64' id='24605628'/>
    <pointer-type-def type-id='ca3356e2' size-in-bits='64' id='24ab5e5c'/>
    <pointer-type-def type-id='c4018417' size-in-bits='64' id='f111a8f3'/>
    <pointer-type-def type-id='b0e75ea2' size-in-bits='64' id='3a81ea84'/>
    <pointer-type-def type-id='a2f43343' size-in-bits='64' id='f6a68067'/>
    <pointer-type-def type-id='90d6d4f4' size-in-bits='64' id='f39d387e'/>
    <pointer-type-def type-id='1c48eba8' size-in-bits='64' id='e80f9672'/>
    <pointer-type-def type-id='f71e9231' size-in-bits='64' id='348e8e5d'/>
    <pointer-type-def type-id='30556b51' size-in-bits='64' id='72c21d8d'/>
    <pointer-type-def type-id='c894953d' size-in-bits='64' id='d8e6b335'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='af3d6f5d' const='yes' id='8d774722'/>
    <qualified-type-def type-id='ebe55bb2' const='yes' id='8d774723'/>
    <pointer-type-def type-id='8d774722' size-in-bits='64' id='bac4d198'/>
    <pointer-type-def type-id='8d774723' size-in-bits='64' id='bac4d199'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='403dbc71' size-in-bits='64' id='e5f872ed'/>
    <pointer-type-def type-id='a628e3e6' size-in-bits='64' id='a8791f00'/>
    <pointer-type-def type-id='6f6edc1e' size-in-bits='64' id='b4dabd68'/>
    <pointer-type-def type-id='e5a867b6' size-in-bits='64' id='dfc3d510'/>
    <pointer-type-def type-id='53963fa9' size-in-bits='64' id='8c29f75d'/>
    <pointer-type-def type-id='bd4cbbe5' size-in-bits='64' id='7d579491'/>
    <pointer-type-def type-id='a73c6449' size-in-bits='64' id='8fb82b8d'/>
    <pointer-type-def type-id='f477cd40' size-in-bits='64' id='fbea7c42'/>
    <pointer-type-def type-id='53511369' size-in-bits='64' id='88bfe95d'/>
    <pointer-type-def type-id='47e1f19f' size-in-bits='64' id='8f576f9b'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <qualified-type-def type-id='5b02c090' const='yes' id='e361c48f'/>
    <pointer-type-def type-id='e361c48f' size-in-bits='64' id='97e88fbf'/>
    <qualified-type-def type-id='763070c8' const='yes' id='859a9618'/>
    <pointer-type-def type-id='859a9618' size-in-bits='64' id='845a70b6'/>
    <qualified-type-def type-id='9365fc05' const='yes' id='99a735b5'/>
    <pointer-type-def type-id='99a735b5' size-in-bits='64' id='8139694d'/>
    <qualified-type-def type-id='817620d3' const='yes' id='270d3d36'/>
    <qualified-type-def type-id='73b64146' const='yes' id='270d3d37'/>
    <pointer-type-def type-id='270d3d36' size-in-bits='64' id='95d73314'/>
    <pointer-type-def type-id='270d3d37' size-in-bits='64' id='95d73315'/>
    <pointer-type-def type-id='860d84df' size-in-bits='64' id='5ca4ecf3'/>
    <qualified-type-def type-id='b56cd054' const='yes' id='b6f58404'/>
    <pointer-type-def type-id='b6f58404' size-in-bits='64' id='327f146a'/>
    <qualified-type-def type-id='433fd1d8' const='yes' id='20b0e208'/>
    <pointer-type-def type-id='20b0e208' size-in-bits='64' id='9873fb86'/>
    <qualified-type-def type-id='de3c2995' const='yes' id='920aa505'/>
    <pointer-type-def type-id='920aa505' size-in-bits='64' id='15c208fd'/>
    <qualified-type-def type-id='915ccbb1' const='yes' id='77cba881'/>
    <pointer-type-def type-id='77cba881' size-in-bits='64' id='409a8531'/>
    <qualified-type-def type-id='a9944d6d' const='yes' id='6794bd7d'/>
    <pointer-type-def type-id='6794bd7d' size-in-bits='64' id='66260ff5'/>
    <qualified-type-def type-id='67397da2' const='yes' id='653f0cd2'/>
    <pointer-type-def type-id='653f0cd2' size-in-bits='64' id='5a416a68'/>
    <qualified-type-def type-id='a13f0fa2' const='yes' id='555d3cf2'/>
    <pointer-type-def type-id='555d3cf2' size-in-bits='64' id='39c6c808'/>
    <qualified-type-def type-id='af3df083' const='yes' id='12b1d813'/>
    <pointer-type-def type-id='12b1d813' size-in-bits='64' id='a6f761bb'/>
    <qualified-type-def type-id='7725a707' const='yes' id='59908b57'/>
    <pointer-type-def type-id='59908b57' size-in-bits='64' id='7b8b95c7'/>
    <qualified-type-def type-id='9874a633' const='yes' id='8d164ea3'/>
    <pointer-type-def type-id='8d164ea3' size-in-bits='64' id='a31da1ab'/>
    <qualified-type-def type-id='72b13d7c' const='yes' id='658b3e4c'/>
    <pointer-type-def type-id='658b3e4c' size-in-bits='64' id='40333a92'/>
    <pointer-type-def type-id='967a4133' size-in-bits='64' id='6a527c4f'/>
    <qualified-type-def type-id='8ebe586d' const='yes' id='fea1f23d'/>
    <pointer-type-def type-id='fea1f23d' size-in-bits='64' id='eff01a35'/>
    <qualified-type-def type-id='5763d5d5' const='yes' id='31df2cc5'/>
    <pointer-type-def type-id='31df2cc5' size-in-bits='64' id='7153bc3d'/>
    <qualified-type-def type-id='39e48a06' const='yes' id='fc77e2d6'/>
    <pointer-type-def type-id='fc77e2d6' size-in-bits='64' id='6cba52b4'/>
    <qualified-type-def type-id='3a813535' const='yes' id='fd7b6a05'/>
    <pointer-type-def type-id='fd7b6a05' size-in-bits='64' id='384827fd'/>
    <qualified-type-def type-id='384827fd' const='yes' id='ed803dd2'/>
    <pointer-type-def type-id='ed803dd2' size-in-bits='64' id='d8e18d68'/>
    <qualified-type-def type-id='3de462c4' const='yes' id='a700db74'/>
    <pointer-type-def type-id='a700db74' size-in-bits='64' id='445954fa'/>
    <qualified-type-def type-id='c604083f' const='yes' id='0b5d048f'/>
    <pointer-type-def type-id='0b5d048f' size-in-bits='64' id='886e4fbf'/>
    <qualified-type-def type-id='d872b5e9' const='yes' id='b7467b39'/>
    <pointer-type-def type-id='b7467b39' size-in-bits='64' id='96f3bee9'/>
    <qualified-type-def type-id='ed7c16ad' const='yes' id='3d13153d'/>
    <pointer-type-def type-id='3d13153d' size-in-bits='64' id='3c0a3335'/>
    <qualified-type-def type-id='2dc81257' const='yes' id='8787d7c7'/>
    <pointer-type-def type-id='8787d7c7' size-in-bits='64' id='47d8ea17'/>
    <qualified-type-def type-id='c374ac0b' const='yes' id='5c89f4db'/>
    <pointer-type-def type-id='5c89f4db' size-in-bits='64' id='9e2c9763'/>
    <qualified-type-def type-id='64e8aeaa' const='yes' id='8d10a4fa'/>
    <pointer-type-def type-id='8d10a4fa' size-in-bits='64' id='e1337370'/>
    <pointer-type-def type-id='5c11127f' size-in-bits='64' id='5604b333'/>
    <pointer-type-def type-id='065d3fad' size-in-bits='64' id='27a1abc1'/>
    <qualified-type-def type-id='836c0e20' const='yes' id='ad6f09b0'/>
    <pointer-type-def type-id='ad6f09b0' size-in-bits='64' id='9fcc1d6e'/>
    <pointer-type-def type-id='63a7881d' size-in-bits='64' id='e02c57f9'/>
    <qualified-type-def type-id='435104a9' const='yes' id='659e9019'/>
    <pointer-type-def type-id='659e9019' size-in-bits='64' id='2b9d0049'/>
    <qualified-type-def type-id='67f8b765' const='yes' id='d1934255'/>
    <pointer-type-def type-id='d1934255' size-in-bits='64' id='69d1aded'/>
    <qualified-type-def type-id='dede95a1' const='yes' id='32d007b1'/>
    <pointer-type-def type-id='32d007b1' size-in-bits='64' id='987bf901'/>
    <qualified-type-def type-id='c9ec3a20' const='yes' id='f7f0abf0'/>
    <pointer-type-def type-id='f7f0abf0' size-in-bits='64' id='29de882e'/>
    <qualified-type-def type-id='403257a4' const='yes' id='6edaab14'/>
    <pointer-type-def type-id='6edaab14' size-in-bits='64' id='c03b929a'/>
    <qualified-type-def type-id='20dc5cda' const='yes' id='6ead3a4a'/>
    <pointer-type-def type-id='6ead3a4a' size-in-bits='64' id='9ab2e520'/>
    <qualified-type-def type-id='81831eb9' const='yes' id='9cc3c0e9'/>
    <pointer-type-def type-id='9cc3c0e9' size-in-bits='64' id='8b2872f9'/>
    <qualified-type-def type-id='ca9b09b4' const='yes' id='4aefd344'/>
    <pointer-type-def type-id='4aefd344' size-in-bits='64' id='6589d62a'/>
    <qualified-type-def type-id='06504009' const='yes' id='be9b92f9'/>
    <pointer-type-def type-id='be9b92f9' size-in-bits='64' id='e1e82229'/>
    <pointer-type-def type-id='4229c10c' size-in-bits='64' id='cb494b96'/>
    <qualified-type-def type-id='c27fb03e' const='yes' id='3513062e'/>
    <pointer-type-def type-id='3513062e' size-in-bits='64' id='90f2784c'/>
    <qualified-type-def type-id='06e19067' const='yes' id='5676fbf7'/>
    <pointer-type-def type-id='5676fbf7' size-in-bits='64' id='fa4e7ce7'/>
    <qualified-type-def type-id='bb330f00' const='yes' id='75e72c50'/>
    <pointer-type-def type-id='75e72c50' size-in-bits='64' id='14eb040e'/>
    <qualified-type-def type-id='bc29597b' const='yes' id='e6d7516b'/>
    <pointer-type-def type-id='e6d7516b' size-in-bits='64' id='a5f4e953'/>
    <qualified-type-def type-id='a5f4e953' const='yes' id='c9396c68'/>
    <pointer-type-def type-id='c9396c68' size-in-bits='64' id='07656be6'/>
    <qualified-type-def type-id='14ca708d' const='yes' id='85dd5d1d'/>
    <pointer-type-def type-id='85dd5d1d' size-in-bits='64' id='f279bd95'/>
    <qualified-type-def type-id='b657aaf0' const='yes' id='e31773c0'/>
    <pointer-type-def type-id='e31773c0' size-in-bits='64' id='67eb795e'/>
    <qualified-type-def type-id='696aba11' const='yes' id='310d9621'/>
    <pointer-type-def type-id='310d9621' size-in-bits='64' id='43633351'/>
    <qualified-type-def type-id='c7c9d5eb' const='yes' id='32b2d51b'/>
    <pointer-type-def type-id='32b2d51b' size-in-bits='64' id='00859c23'/>
    <qualified-type-def type-id='81048e19' const='yes' id='69d9a2e0'/>
    <qualified-type-def type-id='33dc99b0' const='yes' id='69d9a2e1'/>
    <pointer-type-def type-id='69d9a2e0' size-in-bits='64' id='6b9b43ff'/>
    <pointer-type-def type-id='69d9a2e1' size-in-bits='64' id='6b9b43fe'/>
    <pointer-type-def type-id='9a6dfb17' size-in-bits='64' id='d9e4769b'/>
    <qualified-type-def type-id='ad60bcaf' const='yes' id='04d09a1f'/>
    <pointer-type-def type-id='04d09a1f' size-in-bits='64' id='c962c16f'/>
    <qualified-type-def type-id='41eba5cd' const='yes' id='91ea33dd'/>
    <pointer-type-def type-id='91ea33dd' size-in-bits='64' id='aaafcdd5'/>
    <qualified-type-def type-id='c21d6e3a' const='yes' id='0d6afc4a'/>
    <pointer-type-def type-id='0d6afc4a' size-in-bits='64' id='7f6b4b20'/>
    <qualified-type-def type-id='3fa74a4f' const='yes' id='5fefed5f'/>
    <pointer-type-def type-id='5fefed5f' size-in-bits='64' id='7bb2cf2f'/>
    <qualified-type-def type-id='bb2b8a5f' const='yes' id='4bf0c22f'/>
    <pointer-type-def type-id='4bf0c22f' size-in-bits='64' id='91016ddf'/>
    <qualified-type-def type-id='baf18af1' const='yes' id='881fcbe1'/>
    <pointer-type-def type-id='881fcbe1' size-in-bits='64' id='150dd091'/>
    <qualified-type-def type-id='550e403d' const='yes' id='9077532d'/>
    <pointer-type-def type-id='9077532d' size-in-bits='64' id='72d7b405'/>
    <qualified-type-def type-id='2b017abf' const='yes' id='5771542f'/>
    <pointer-type-def type-id='5771542f' size-in-bits='64' id='ac6743df'/>
    <qualified-type-def type-id='da0362c3' const='yes' id='d911ad73'/>
    <pointer-type-def type-id='d911ad73' size-in-bits='64' id='0fd3e31b'/>
    <qualified-type-def type-id='b63899f8' const='yes' id='de9a7ce8'/>
    <pointer-type-def type-id='de9a7ce8' size-in-bits='64' id='2f326566'/>
    <qualified-type-def type-id='f7e8f31b' const='yes' id='b514032b'/>
    <pointer-type-def type-id='b514032b' size-in-bits='64' id='0f80ba93'/>
    <pointer-type-def type-id='2b3cc3f9' size-in-bits='64' id='1235596d'/>
    <qualified-type-def type-id='a51f3fb2' const='yes' id='ac191662'/>
    <pointer-type-def type-id='ac191662' size-in-bits='64' id='337e1358'/>
    <qualified-type-def type-id='c45a45bf' const='yes' id='dd5163ef'/>
    <pointer-type-def type-id='dd5163ef' size-in-bits='64' id='2c200f1f'/>
    <qualified-type-def type-id='3b3ccbd8' const='yes' id='0afeca48'/>
    <pointer-type-def type-id='0afeca48' size-in-bits='64' id='b1189846'/>
    <qualified-type-def type-id='8d078faf' const='yes' id='3b9d1b1f'/>
    <pointer-type-def type-id='3b9d1b1f' size-in-bits='64' id='0d51d46f'/>
    <qualified-type-def type-id='7a71b141' const='yes' id='f0b847b1'/>
    <pointer-type-def type-id='f0b847b1' size-in-bits='64' id='8d18b901'/>
    <pointer-type-def type-id='8d18b901' size-in-bits='64' id='48eb7eb1'/>
    <qualified-type-def type-id='7dfcd461' const='yes' id='2d780db1'/>
    <pointer-type-def type-id='2d780db1' size-in-bits='64' id='2efd6b01'/>
    <qualified-type-def type-id='83d0b609' const='yes' id='af58b279'/>
    <pointer-type-def type-id='af58b279' size-in-bits='64' id='5ba0b8a9'/>
    <qualified-type-def type-id='80008c9d' const='yes' id='473ddacd'/>
    <pointer-type-def type-id='473ddacd' size-in-bits='64' id='0d5f99a5'/>
    <pointer-type-def type-id='8df35bd8' size-in-bits='64' id='6c1570b2'/>
    <qualified-type-def type-id='10e7d767' const='yes' id='6667d677'/>
    <pointer-type-def type-id='6667d677' size-in-bits='64' id='92767467'/>
    <qualified-type-def type-id='59adb039' const='yes' id='4bb037a9'/>
    <pointer-type-def type-id='4bb037a9' size-in-bits='64' id='a9676339'/>
    <qualified-type-def type-id='d52f8154' const='yes' id='4c968524'/>
    <pointer-type-def type-id='4c968524' size-in-bits='64' id='9ef3750a'/>
    <pointer-type-def type-id='13083617' size-in-bits='64' id='a9612b9b'/>
    <qualified-type-def type-id='f5e8016a' const='yes' id='e392391a'/>
    <pointer-type-def type-id='e392391a' size-in-bits='64' id='6f300690'/>
    <qualified-type-def type-id='c3ba3dd5' const='yes' id='02d7f925'/>
    <pointer-type-def type-id='02d7f925' size-in-bits='64' id='88fd129d'/>
    <qualified-type-def type-id='d5a8aa52' const='yes' id='fa47b082'/>
    <pointer-type-def type-id='fa47b082' size-in-bits='64' id='a6db1878'/>
    <pointer-type-def type-id='d1cba879' size-in-bits='64' id='1e54f485'/>
    <qualified-type-def type-id='0cc2096d' const='yes' id='138169dd'/>
    <pointer-type-def type-id='138169dd' size-in-bits='64' id='abb9cfd5'/>
    <qualified-type-def type-id='f8b68517' const='yes' id='b66d8427'/>
    <pointer-type-def type-id='b66d8427' size-in-bits='64' id='3b66e077'/>
    <qualified-type-def type-id='57a05f38' const='yes' id='5b7b97a8'/>
    <pointer-type-def type-id='5b7b97a8' size-in-bits='64' id='858f81a6'/>
    <qualified-type-def type-id='8fd95804' const='yes' id='819fbd74'/>
    <pointer-type-def type-id='819fbd74' size-in-bits='64' id='6c771afa'/>
    <pointer-type-def type-id='1539afae' size-in-bits='64' id='bf5a8818'/>
    <qualified-type-def type-id='d45e6acc' const='yes' id='79d6521c'/>
    <pointer-type-def type-id='79d6521c' size-in-bits='64' id='02636b02'/>
    <qualified-type-def type-id='84898b4f' const='yes' id='ad26ff3f'/>
    <pointer-type-def type-id='ad26ff3f' size-in-bits='64' id='a9638e0f'/>
    <qualified-type-def type-id='da1e89d9' const='yes' id='6697db09'/>
    <pointer-type-def type-id='6697db09' size-in-bits='64' id='a40df819'/>
    <pointer-type-def type-id='2b29e95b' size-in-bits='64' id='6143ad1f'/>
    <qualified-type-def type-id='f32db35f' const='yes' id='2295e0af'/>
    <pointer-type-def type-id='2295e0af' size-in-bits='64' id='f6f0715f'/>
    <qualified-type-def type-id='cc6376db' const='yes' id='c1a994ab'/>
    <pointer-type-def type-id='c1a994ab' size-in-bits='64' id='5ef4c713'/>
    <pointer-type-def type-id='e95ba91e' size-in-bits='64' id='362ce800'/>
    <qualified-type-def type-id='b73b20f8' const='yes' id='e5fa0368'/>
    <pointer-type-def type-id='e5fa0368' size-in-bits='64' id='4a9320e6'/>
    <pointer-type-def type-id='c5c22553' size-in-bits='64' id='4ed07def'/>
    <qualified-type-def type-id='e5695359' const='yes' id='db67bfd4'/>
    <pointer-type-def type-id='db67bfd4' size-in-bits='64' id='62533cda'/>
    <qualified-type-def type-id='35db83a7' const='yes' id='0b047cd7'/>
    <pointer-type-def type-id='0b047cd7' size-in-bits='64' id='5510c247'/>
    <qualified-type-def type-id='8a08d547' const='yes' id='8f377e17'/>
    <pointer-type-def type-id='8f377e17' size-in-bits='64' id='b15bba07'/>
    <qualified-type-def type-id='1bfe2ed9' const='yes' id='05067309'/>
    <pointer-type-def type-id='05067309' size-in-bits='64' id='0c274019'/>
    <qualified-type-def type-id='977e6cf4' const='yes' id='eca00b84'/>
    <pointer-type-def type-id='eca00b84' size-in-bits='64' id='2df262ea'/>
    <pointer-type-def type-id='8b0174e7' size-in-bits='64' id='c335b60b'/>
    <qualified-type-def type-id='fbf01fbb' const='yes' id='06bfb7ab'/>
    <pointer-type-def type-id='06bfb7ab' size-in-bits='64' id='20cde013'/>
    <qualified-type-def type-id='1c2c230e' const='yes' id='f62b0ebe'/>
    <pointer-type-def type-id='f62b0ebe' size-in-bits='64' id='19c7f2fc'/>
    <qualified-type-def type-id='af92f32c' const='yes' id='a60f977c'/>
    <pointer-type-def type-id='a60f977c' size-in-bits='64' id='c08b3c62'/>
    <qualified-type-def type-id='29ee10d2' const='yes' id='35e0f062'/>
    <pointer-type-def type-id='35e0f062' size-in-bits='64' id='191a4158'/>
    <qualified-type-def type-id='2aee1265' const='yes' id='36e0f1f5'/>
    <pointer-type-def type-id='36e0f1f5' size-in-bits='64' id='431cc20d'/>
    <qualified-type-def type-id='6a8906cf' const='yes' id='a1434c60'/>
    <pointer-type-def type-id='a1434c60' size-in-bits='64' id='26f1187e'/>
    <qualified-type-def type-id='d5953246' const='yes' id='ad6714d6'/>
    <pointer-type-def type-id='ad6714d6' size-in-bits='64' id='f54608b4'/>
    <qualified-type-def type-id='e260ad7a' const='yes' id='796f199b'/>
    <pointer-type-def type-id='796f199b' size-in-bits='64' id='dae571a3'/>
    <qualified-type-def type-id='34101fe5' const='yes' id='cceac035'/>
    <pointer-type-def type-id='cceac035' size-in-bits='64' id='b48c70cd'/>
    <qualified-type-def type-id='4fd8ff18' const='yes' id='b90b2b28'/>
    <pointer-type-def type-id='b90b2b28' size-in-bits='64' id='4e94b426'/>
    <qualified-type-def type-id='052faab1' const='yes' id='90fcb8a1'/>
    <pointer-type-def type-id='90fcb8a1' size-in-bits='64' id='c8d682d1'/>
    <qualified-type-def type-id='9acc8dba' const='yes' id='58df2eea'/>
    <pointer-type-def type-id='58df2eea' size-in-bits='64' id='a7569840'/>
    <qualified-type-def type-id='47bd496a' const='yes' id='0f2cbaba'/>
    <pointer-type-def type-id='0f2cbaba' size-in-bits='64' id='7369b0b0'/>
    <qualified-type-def type-id='5a8aeaab' const='yes' id='224a0ddb'/>
    <pointer-type-def type-id='224a0ddb' size-in-bits='64' id='eb93f263'/>
    <pointer-type-def type-id='7b768361' size-in-bits='64' id='2a034605'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='3797e97c' size-in-bits='64' id='78fec466'/>
    <pointer-type-def type-id='dc66db70' size-in-bits='64' id='789ba252'/>
    <pointer-type-def type-id='516d4379' size-in-bits='64' id='2372789d'/>
    <pointer-type-def type-id='88cd8e31' size-in-bits='64' id='60eff565'/>
    <pointer-type-def type-id='7bc4c83a' size-in-bits='64' id='88859244'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='763070c8' size-in-bits='64' id='a16bcfe7'/>
    <pointer-type-def type-id='9365fc05' size-in-bits='64' id='db84e744'/>
    <pointer-type-def type-id='a0cc90dd' size-in-bits='64' id='af967038'/>
    <pointer-type-def type-id='960aa41d' size-in-bits='64' id='7c5ad23a'/>
    <pointer-type-def type-id='b89b89c3' size-in-bits='64' id='08a3105a'/>
    <pointer-type-def type-id='73b64146' size-in-bits='64' id='13b548d3'/>
    <pointer-type-def type-id='c0893966' size-in-bits='64' id='5db88797'/>
    <pointer-type-def type-id='3c8fd014' size-in-bits='64' id='275ac361'/>
    <pointer-type-def type-id='167cabc7' size-in-bits='64' id='d90f8e9a'/>
    <pointer-type-def type-id='3cda45b1' size-in-bits='64' id='fce9c3c4'/>
    <pointer-type-def type-id='149b5253' size-in-bits='64' id='f9e1d2ee'/>
    <pointer-type-def type-id='17a18102' size-in-bits='64' id='abe6e101'/>
    <pointer-type-def type-id='ecce7deb' size-in-bits='64' id='dfa251d8'/>
    <pointer-type-def type-id='98550cdd' size-in-bits='64' id='d3856d04'/>
    <pointer-type-def type-id='b56cd054' size-in-bits='64' id='4b1318b7'/>
    <pointer-type-def type-id='4b1318b7' size-in-bits='64' id='cc0fbf27'/>
    <pointer-type-def type-id='433fd1d8' size-in-bits='64' id='4acd1907'/>
    <pointer-type-def type-id='de3c2995' size-in-bits='64' id='07804d7a'/>
    <pointer-type-def type-id='0706da5b' size-in-bits='64' id='ff49ffce'/>
    <pointer-type-def type-id='915ccbb1' size-in-bits='64' id='39bd17d4'/>
    <pointer-type-def type-id='a9944d6d' size-in-bits='64' id='69f67732'/>
    <pointer-type-def type-id='cc4ddde9' size-in-bits='64' id='e25e46b0'/>
    <pointer-type-def type-id='67397da2' size-in-bits='64' id='55dd771d'/>
    <pointer-type-def type-id='a13f0fa2' size-in-bits='64' id='7fc6c567'/>
    <pointer-type-def type-id='dd590560' size-in-bits='64' id='1bb5e40b'/>
    <pointer-type-def type-id='4e7c26a1' size-in-bits='64' id='70742088'/>
    <pointer-type-def type-id='af3df083' size-in-bits='64' id='6d52821e'/>
    <pointer-type-def type-id='7725a707' size-in-bits='64' id='eaefe96e'/>
    <pointer-type-def type-id='9874a633' size-in-bits='64' id='f652e264'/>
    <pointer-type-def type-id='72b13d7c' size-in-bits='64' id='ce797179'/>
    <pointer-type-def type-id='bbd6d20d' size-in-bits='64' id='e84bd2aa'/>
    <pointer-type-def type-id='8ebe586d' size-in-bits='64' id='2c9bc50e'/>
    <pointer-type-def type-id='2c9bc50e' size-in-bits='64' id='5d3757ac'/>
    <pointer-type-def type-id='5763d5d5' size-in-bits='64' id='17fe1e06'/>
    <pointer-type-def type-id='367c54d6' size-in-bits='64' id='50e1227f'/>
    <pointer-type-def type-id='50e1227f' size-in-bits='64' id='a7690bcf'/>
    <pointer-type-def type-id='39e48a06' size-in-bits='64' id='caa05271'/>
    <pointer-type-def type-id='3a813535' size-in-bits='64' id='7b4da702'/>
    <pointer-type-def type-id='7d4adf81' size-in-bits='64' id='b22b7a48'/>
    <pointer-type-def type-id='3de462c4' size-in-bits='64' id='062650f9'/>
    <pointer-type-def type-id='7ffa2296' size-in-bits='64' id='849a8cf3'/>
    <pointer-type-def type-id='cb12db79' size-in-bits='64' id='62336812'/>
    <pointer-type-def type-id='c604083f' size-in-bits='64' id='b1100ca0'/>
    <pointer-type-def type-id='d872b5e9' size-in-bits='64' id='8aea7568'/>
    <pointer-type-def type-id='ed7c16ad' size-in-bits='64' id='a1c8ace8'/>
    <pointer-type-def type-id='a1c8ace8' size-in-bits='64' id='70e7f566'/>
    <pointer-type-def type-id='2dc81257' size-in-bits='64' id='cebc2758'/>
    <pointer-type-def type-id='c374ac0b' size-in-bits='64' id='98096684'/>
    <pointer-type-def type-id='98096684' size-in-bits='64' id='04cca3ea'/>
    <pointer-type-def type-id='64e8aeaa' size-in-bits='64' id='d69e6e8d'/>
    <pointer-type-def type-id='f8c8646f' size-in-bits='64' id='c28e586a'/>
    <pointer-type-def type-id='836c0e20' size-in-bits='64' id='1018aa6f'/>
    <pointer-type-def type-id='435104a9' size-in-bits='64' id='d8156a5c'/>
    <pointer-type-def type-id='c5a775d9' size-in-bits='64' id='8ea035e0'/>
    <pointer-type-def type-id='b6daece4' size-in-bits='64' id='c490e105'/>
    <pointer-type-def type-id='67f8b765' size-in-bits='64' id='3160f51a'/>
    <pointer-type-def type-id='dede95a1' size-in-bits='64' id='fff43762'/>
    <pointer-type-def type-id='c9ec3a20' size-in-bits='64' id='efb4b5c3'/>
    <pointer-type-def type-id='895f387e' size-in-bits='64' id='d5d056c3'/>
    <pointer-type-def type-id='403257a4' size-in-bits='64' id='a312006b'/>
    <pointer-type-def type-id='ca1b3a65' size-in-bits='64' id='0a8b991e'/>
    <pointer-type-def type-id='c875b331' size-in-bits='64' id='31d7b95c'/>
    <pointer-type-def type-id='20dc5cda' size-in-bits='64' id='0e4d912d'/>
    <pointer-type-def type-id='963eaec7' size-in-bits='64' id='e41f216a'/>
    <pointer-type-def type-id='81831eb9' size-in-bits='64' id='01b3d21e'/>
    <pointer-type-def type-id='ca9b09b4' size-in-bits='64' id='a5640a81'/>
    <pointer-type-def type-id='7d7a9616' size-in-bits='64' id='c8bb1b73'/>
    <pointer-type-def type-id='36eae1f2' size-in-bits='64' id='fa011563'/>
    <pointer-type-def type-id='06504009' size-in-bits='64' id='3bbbfa86'/>
    <pointer-type-def type-id='46f62bee' size-in-bits='64' id='7846c337'/>
    <pointer-type-def type-id='cee5b037' size-in-bits='64' id='99eb6b5a'/>
    <pointer-type-def type-id='555e6d69' size-in-bits='64' id='3ac70868'/>
    <pointer-type-def type-id='64f7df4f' size-in-bits='64' id='4103059e'/>
    <pointer-type-def type-id='4103059e' size-in-bits='64' id='0bc1fa5c'/>
    <pointer-type-def type-id='c27fb03e' size-in-bits='64' id='2a881c05'/>
    <pointer-type-def type-id='2a881c05' size-in-bits='64' id='23445dfd'/>
    <pointer-type-def type-id='06e19067' size-in-bits='64' id='617bde6a'/>
    <pointer-type-def type-id='bb330f00' size-in-bits='64' id='37e9f395'/>
    <pointer-type-def type-id='bc29597b' size-in-bits='64' id='d113e866'/>
    <pointer-type-def type-id='25b7d29f' size-in-bits='64' id='c13dd098'/>
    <pointer-type-def type-id='14ca708d' size-in-bits='64' id='4a501e10'/>
    <pointer-type-def type-id='b657aaf0' size-in-bits='64' id='9fd81463'/>
    <pointer-type-def type-id='c98c5b14' size-in-bits='64' id='501e962b'/>
    <pointer-type-def type-id='e2256af5' size-in-bits='64' id='0a899174'/>
    <pointer-type-def type-id='696aba11' size-in-bits='64' id='4635c30e'/>
    <pointer-type-def type-id='fdac4b0d' size-in-bits='64' id='10492cac'/>
    <pointer-type-def type-id='c7c9d5eb' size-in-bits='64' id='58da0536'/>
    <pointer-type-def type-id='16acf323' size-in-bits='64' id='cbe0ddb0'/>
    <pointer-type-def type-id='33dc99b0' size-in-bits='64' id='57764ed1'/>
    <pointer-type-def type-id='57764ed1' size-in-bits='64' id='aa3e5521'/>
    <pointer-type-def type-id='f1879276' size-in-bits='64' id='34b9dac1'/>
    <pointer-type-def type-id='1d0b0b95' size-in-bits='64' id='15c5de10'/>
    <pointer-type-def type-id='1ab39b89' size-in-bits='64' id='6f35cf36'/>
    <pointer-type-def type-id='ad60bcaf' size-in-bits='64' id='f3cb2e4e'/>
    <pointer-type-def type-id='41eba5cd' size-in-bits='64' id='8f7e704a'/>
    <pointer-type-def type-id='c21d6e3a' size-in-bits='64' id='297a6675'/>
    <pointer-type-def type-id='3fa74a4f' size-in-bits='64' id='657bfcb0'/>
    <pointer-type-def type-id='bb2b8a5f' size-in-bits='64' id='d97bd0b4'/>
    <pointer-type-def type-id='d97bd0b4' size-in-bits='64' id='fbe968ba'/>
    <pointer-type-def type-id='baf18af1' size-in-bits='64' id='6fc99b44'/>
    <pointer-type-def type-id='550e403d' size-in-bits='64' id='b177e2b0'/>
    <pointer-type-def type-id='2b017abf' size-in-bits='64' id='a1bb3e74'/>
    <pointer-type-def type-id='a1bb3e74' size-in-bits='64' id='f7c32dfa'/>
    <pointer-type-def type-id='da0362c3' size-in-bits='64' id='39c1a70e'/>
    <pointer-type-def type-id='39c1a70e' size-in-bits='64' id='0fda1dac'/>
    <pointer-type-def type-id='91cdb8b1' size-in-bits='64' id='c553a432'/>
    <pointer-type-def type-id='224bb6c4' size-in-bits='64' id='15ab6f87'/>
    <pointer-type-def type-id='2e5d3602' size-in-bits='64' id='23dc66ff'/>
    <pointer-type-def type-id='b63899f8' size-in-bits='64' id='d4e1b051'/>
    <pointer-type-def type-id='16bf9955' size-in-bits='64' id='4ff28136'/>
    <pointer-type-def type-id='f14ed8b5' size-in-bits='64' id='1eb50846'/>
    <pointer-type-def type-id='f998ae1e' size-in-bits='64' id='435497a5'/>
    <pointer-type-def type-id='f7e8f31b' size-in-bits='64' id='993baf94'/>
    <pointer-type-def type-id='a51f3fb2' size-in-bits='64' id='bc9b3d91'/>
    <pointer-type-def type-id='bc9b3d91' size-in-bits='64' id='a3622d61'/>
    <pointer-type-def type-id='c45a45bf' size-in-bits='64' id='148fcc6c'/>
    <pointer-type-def type-id='148fcc6c' size-in-bits='64' id='a45e9232'/>
    <pointer-type-def type-id='8a807723' size-in-bits='64' id='53b1b2a2'/>
    <pointer-type-def type-id='32a39a40' size-in-bits='64' id='e9076853'/>
    <pointer-type-def type-id='77873a27' size-in-bits='64' id='c1b6c2d4'/>
    <pointer-type-def type-id='c380d3a9' size-in-bits='64' id='e14de63e'/>
    <pointer-type-def type-id='0cdc8573' size-in-bits='64' id='692ddd02'/>
    <pointer-type-def type-id='3b3ccbd8' size-in-bits='64' id='aee21ce5'/>
    <pointer-type-def type-id='47326b25' size-in-bits='64' id='9746b5be'/>
    <pointer-type-def type-id='8d078faf' size-in-bits='64' id='2e080ce6'/>
    <pointer-type-def type-id='2e080ce6' size-in-bits='64' id='42ac2524'/>
    <pointer-type-def type-id='7a71b141' size-in-bits='64' id='da4aa410'/>
    <pointer-type-def type-id='7dfcd461' size-in-bits='64' id='3b2a6c8e'/>
    <pointer-type-def type-id='5e070b82' size-in-bits='64' id='321f62f3'/>
    <pointer-type-def type-id='96c61605' size-in-bits='64' id='fd9452f4'/>
    <qualified-type-def type-id='fd9452f4' const='yes' id='7f0b75bf'/>
    <pointer-type-def type-id='7f0b75bf' size-in-bits='64' id='940a198f'/>
    <pointer-type-def type-id='83d0b609' size-in-bits='64' id='b43865aa'/>
    <pointer-type-def type-id='a4cbcadf' size-in-bits='64' id='da72dd00'/>
    <pointer-type-def type-id='80008c9d' size-in-bits='64' id='fc17ff48'/>
    <pointer-type-def type-id='10e7d767' size-in-bits='64' id='ef0c4a8e'/>
    <pointer-type-def type-id='ac5aac2e' size-in-bits='64' id='675863d8'/>
    <pointer-type-def type-id='ef0c4a8e' size-in-bits='64' id='f459802c'/>
    <pointer-type-def type-id='59adb039' size-in-bits='64' id='d857bbb6'/>
    <pointer-type-def type-id='d52f8154' size-in-bits='64' id='73fd4c65'/>
    <pointer-type-def type-id='551a284a' size-in-bits='64' id='16737733'/>
    <pointer-type-def type-id='a2e45d23' size-in-bits='64' id='91e733a6'/>
    <pointer-type-def type-id='f5e8016a' size-in-bits='64' id='b2968df5'/>
    <pointer-type-def type-id='c3ba3dd5' size-in-bits='64' id='a4a45afe'/>
    <pointer-type-def type-id='23fdb972' size-in-bits='64' id='3391ffc3'/>
    <pointer-type-def type-id='d5a8aa52' size-in-bits='64' id='6fd029c3'/>
    <pointer-type-def type-id='0cc2096d' size-in-bits='64' id='756ec532'/>
    <pointer-type-def type-id='756ec532' size-in-bits='64' id='f56044c8'/>
    <pointer-type-def type-id='f8b68517' size-in-bits='64' id='d9078bba'/>
    <pointer-type-def type-id='57a05f38' size-in-bits='64' id='1d474d67'/>
    <pointer-type-def type-id='e3d12f87' size-in-bits='64' id='05f9aaf2'/>
    <pointer-type-def type-id='8fd95804' size-in-bits='64' id='ed025b27'/>
    <pointer-type-def type-id='ed025b27' size-in-bits='64' id='27b55577'/>
    <pointer-type-def type-id='d45e6acc' size-in-bits='64' id='50d42df9'/>
    <pointer-type-def type-id='84898b4f' size-in-bits='64' id='400ee162'/>
    <pointer-type-def type-id='da1e89d9' size-in-bits='64' id='729f50ca'/>
    <pointer-type-def type-id='17e8d4a1' size-in-bits='64' id='7a41337a'/>
    <pointer-type-def type-id='f32db35f' size-in-bits='64' id='2b4c4d7c'/>
    <pointer-type-def type-id='2b4c4d7c' size-in-bits='64' id='7f1dbe62'/>
    <pointer-type-def type-id='d0552326' size-in-bits='64' id='e5e64691'/>
    <pointer-type-def type-id='cc6376db' size-in-bits='64' id='0275ccd8'/>
    <pointer-type-def type-id='b73b20f8' size-in-bits='64' id='9138de85'/>
    <pointer-type-def type-id='ce77a676' size-in-bits='64' id='554ff0b7'/>
    <pointer-type-def type-id='ac794acd' size-in-bits='64' id='8199ae84'/>
    <pointer-type-def type-id='a3bdb4d8' size-in-bits='64' id='f34e71dd'/>
    <pointer-type-def type-id='84110d35' size-in-bits='64' id='398d1afc'/>
    <pointer-type-def type-id='35db83a7' size-in-bits='64' id='57336754'/>
    <pointer-type-def type-id='e2cf9f4b' size-in-bits='64' id='63f753c8'/>
    <pointer-type-def type-id='8a08d547' size-in-bits='64' id='b0b17182'/>
    <pointer-type-def type-id='4a6be506' size-in-bits='64' id='abb833a0'/>
    <pointer-type-def type-id='b0b17182' size-in-bits='64' id='cf55eb78'/>
    <pointer-type-def type-id='1bfe2ed9' size-in-bits='64' id='5844f7ea'/>
    <pointer-type-def type-id='977e6cf4' size-in-bits='64' id='bf7049d1'/>
    <pointer-type-def type-id='d7101f5f' size-in-bits='64' id='2a868f0e'/>
    <pointer-type-def type-id='e2793d62' size-in-bits='64' id='8fa5d475'/>
    <pointer-type-def type-id='fbf01fbb' size-in-bits='64' id='2ecf5da2'/>
    <pointer-type-def type-id='7b4f47d8' size-in-bits='64' id='2b7f2e73'/>
    <pointer-type-def type-id='33dffa68' size-in-bits='64' id='37e65829'/>
    <pointer-type-def type-id='bcc20a60' size-in-bits='64' id='68a4d4b5'/>
    <pointer-type-def type-id='1c2c230e' size-in-bits='64' id='48b113fd'/>
    <pointer-type-def type-id='a327adef' size-in-bits='64' id='6dd33424'/>
    <pointer-type-def type-id='af92f32c' size-in-bits='64' id='cd383947'/>
    <pointer-type-def type-id='29ee10d2' size-in-bits='64' id='8904902f'/>
    <pointer-type-def type-id='2aee1265' size-in-bits='64' id='67021c12'/>
    <pointer-type-def type-id='2b35c127' size-in-bits='64' id='b9ebddd4'/>
    <pointer-type-def type-id='31c0db70' size-in-bits='64' id='b8df9527'/>
    <pointer-type-def type-id='d5953246' size-in-bits='64' id='fc9afc3d'/>
    <pointer-type-def type-id='fc9afc3d' size-in-bits='64' id='befad835'/>
    <pointer-type-def type-id='402af551' size-in-bits='64' id='1750d128'/>
    <pointer-type-def type-id='87fd062b' size-in-bits='64' id='44195b98'/>
    <pointer-type-def type-id='df2cba2c' size-in-bits='64' id='08f578f5'/>
    <pointer-type-def type-id='2718e773' size-in-bits='64' id='2b5bb440'/>
    <pointer-type-def type-id='2b5bb440' size-in-bits='64' id='ab5d02de'/>
    <pointer-type-def type-id='34101fe5' size-in-bits='64' id='b21204b0'/>
    <pointer-type-def type-id='21af37a0' size-in-bits='64' id='de2a381d'/>
    <pointer-type-def type-id='4fd8ff18' size-in-bits='64' id='15d2c8f9'/>
    <pointer-type-def type-id='92001b8f' size-in-bits='64' id='5e43c3ee'/>
    <pointer-type-def type-id='052faab1' size-in-bits='64' id='37948324'/>
    <pointer-type-def type-id='e9a85f0c' size-in-bits='64' id='01928c7d'/>
    <pointer-type-def type-id='9acc8dba' size-in-bits='64' id='7f93cb09'/>
    <pointer-type-def type-id='f78a8df2' size-in-bits='64' id='f33e6e84'/>
    <pointer-type-def type-id='7f93cb09' size-in-bits='64' id='f8a8c819'/>
    <pointer-type-def type-id='47bd496a' size-in-bits='64' id='26d5a7db'/>
    <pointer-type-def type-id='5a8aeaab' size-in-bits='64' id='762af2c0'/>
    <pointer-type-def type-id='5ea2bf12' size-in-bits='64' id='5e5bdeeb'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='dbb069b9' size-in-bits='64' id='19bc2615'/>
    <pointer-type-def type-id='e58086a4' size-in-bits='64' id='046a1506'/>
    <pointer-type-def type-id='9c492145' size-in-bits='64' id='06d35791'/>
    <pointer-type-def type-id='8365c95b' size-in-bits='64' id='fd208c07'/>
    <pointer-type-def type-id='403b5496' size-in-bits='64' id='703f0e38'/>
    <pointer-type-def type-id='9ac29bd4' size-in-bits='64' id='54a3b586'/>
    <pointer-type-def type-id='5697eccc' size-in-bits='64' id='e6e862c6'/>
    <pointer-type-def type-id='2f886c22' size-in-bits='64' id='a265ba0c'/>
    <pointer-type-def type-id='5cfeb8b6' size-in-bits='64' id='45a58bb0'/>
    <pointer-type-def type-id='f4054fea' size-in-bits='64' id='18d4cc74'/>
    <pointer-type-def type-id='5b8317ab' size-in-bits='64' id='36d96c07'/>
    <pointer-type-def type-id='933a6ac5' size-in-bits='64' id='92be7dc1'/>
    <pointer-type-def type-id='583b3d28' size-in-bits='64' id='79a0fe02'/>
    <pointer-type-def type-id='df6db025' size-in-bits='64' id='0e6fab99'/>
    <pointer-type-def type-id='e1ed7be8' size-in-bits='64' id='d37b9fda'/>
    <pointer-type-def type-id='bce5364e' size-in-bits='64' id='0e2fa728'/>
    <pointer-type-def type-id='b120afd4' size-in-bits='64' id='07825376'/>
    <pointer-type-def type-id='1a6515ee' size-in-bits='64' id='7598c660'/>
    <pointer-type-def type-id='1edb3076' size-in-bits='64' id='9bb5c4e0'/>
    <pointer-type-def type-id='ec2a1c15' size-in-bits='64' id='f0f5e301'/>
    <pointer-type-def type-id='9a33c611' size-in-bits='64' id='feb9cfed'/>
    <pointer-type-def type-id='d533c3cb' size-in-bits='64' id='7a725337'/>
    <pointer-type-def type-id='68ba235a' size-in-bits='64' id='720a846c'/>
    <pointer-type-def type-id='bec62913' size-in-bits='64' id='aa6018af'/>
    <pointer-type-def type-id='806d957e' size-in-bits='64' id='4ae6ab40'/>
    <pointer-type-def type-id='e02493ba' size-in-bits='64' id='abe4426c'/>
    <pointer-type-def type-id='0fc8fd29' size-in-bits='64' id='60de9e45'/>
    <pointer-type-def type-id='6b22b220' size-in-bits='64' id='1d5253f2'/>
    <pointer-type-def type-id='d3f0e280' size-in-bits='64' id='e6f85dca'/>
    <pointer-type-def type-id='24dd806b' size-in-bits='64' id='ceb28457'/>
    <pointer-type-def type-id='3f237ded' size-in-bits='64' id='7952e361'/>
    <pointer-type-def type-id='54cce03f' size-in-bits='64' id='61a2458b'/>
    <pointer-type-def type-id='b2ce92aa' size-in-bits='64' id='fe433244'/>
    <pointer-type-def type-id='cd10af26' size-in-bits='64' id='1ed972e0'/>
    <pointer-type-def type-id='7ec6f3c0' size-in-bits='64' id='72bf4b3a'/>
    <pointer-type-def type-id='a7e89b1d' size-in-bits='64' id='b71d0441'/>
    <pointer-type-def type-id='0d7f0df4' size-in-bits='64' id='0802a8ce'/>
    <pointer-type-def type-id='98dc7cc8' size-in-bits='64' id='52f1d46a'/>
    <pointer-type-def type-id='3aee8a4e' size-in-bits='64' id='1a1457b8'/>
    <pointer-type-def type-id='619422a4' size-in-bits='64' id='2e37b7ee'/>
    <pointer-type-def type-id='0a3699a2' size-in-bits='64' id='d3041134'/>
    <pointer-type-def type-id='5b3a4bfb' size-in-bits='64' id='9618b6c7'/>
    <pointer-type-def type-id='8b76eaf6' size-in-bits='64' id='9b00e7e8'/>
    <pointer-type-def type-id='e749ffd6' size-in-bits='64' id='34423968'/>
    <pointer-type-def type-id='4c2357cc' size-in-bits='64' id='9116378e'/>
    <pointer-type-def type-id='a19d6bde' size-in-bits='64' id='8ed65c28'/>
    <pointer-type-def type-id='abf50cbf' size-in-bits='64' id='2fbbd313'/>
    <pointer-type-def type-id='7f94d6cb' size-in-bits='64' id='c3c57f57'/>
    <pointer-type-def type-id='d4dd3a83' size-in-bits='64' id='a4847f3f'/>
    <pointer-type-def type-id='9f226622' size-in-bits='64' id='538bfa24'/>
    <pointer-type-def type-id='8da1d218' size-in-bits='64' id='79a94c02'/>
    <pointer-type-def type-id='fb231372' size-in-bits='64' id='93e968bc'/>
    <pointer-type-def type-id='a110bb9d' size-in-bits='64' id='d89764d1'/>
    <pointer-type-def type-id='f1399abd' size-in-bits='64' id='9a58de19'/>
    <pointer-type-def type-id='60e12b12' size-in-bits='64' id='2551163c'/>
    <pointer-type-def type-id='09ae84ff' size-in-bits='64' id='08bb98e3'/>
    <pointer-type-def type-id='5b6b67e7' size-in-bits='64' id='86ab1473'/>
    <pointer-type-def type-id='29b6c065' size-in-bits='64' id='3d7bdf09'/>
    <pointer-type-def type-id='a65f3d90' size-in-bits='64' id='5a1a70a2'/>
    <pointer-type-def type-id='6305a602' size-in-bits='64' id='9d44102c'/>
    <pointer-type-def type-id='57ddf586' size-in-bits='64' id='b21f9028'/>
    <pointer-type-def type-id='acff12e0' size-in-bits='64' id='6a66cb4a'/>
    <pointer-type-def type-id='b517a028' size-in-bits='64' id='4702e61a'/>
    <pointer-type-def type-id='c2d874f9' size-in-bits='64' id='4688dc4d'/>
    <pointer-type-def type-id='0a6152b7' size-in-bits='64' id='4872b603'/>
    <pointer-type-def type-id='ce332dca' size-in-bits='64' id='a7a3b81c'/>
    <pointer-type-def type-id='adcdac4a' size-in-bits='64' id='e541064c'/>
    <pointer-type-def type-id='0c2fe8cb' size-in-bits='64' id='2564d227'/>
    <pointer-type-def type-id='4f5467eb' size-in-bits='64' id='2b4ff387'/>
    <pointer-type-def type-id='6f56c9b6' size-in-bits='64' id='f4ddb3c0'/>
    <pointer-type-def type-id='8dcafd84' size-in-bits='64' id='31e5b776'/>
    <pointer-type-def type-id='9d20ae70' size-in-bits='64' id='7f777bc2'/>
    <pointer-type-def type-id='f5bd2280' size-in-bits='64' id='0b80d91a'/>
    <pointer-type-def type-id='c2606fae' size-in-bits='64' id='d69d3378'/>
    <pointer-type-def type-id='a6734510' size-in-bits='64' id='5e0d2222'/>
    <pointer-type-def type-id='9b6035aa' size-in-bits='64' id='14b4974c'/>
    <pointer-type-def type-id='aa8cdf62' size-in-bits='64' id='ecca0934'/>
    <pointer-type-def type-id='b7f4a9f4' size-in-bits='64' id='6920608e'/>
    <pointer-type-def type-id='0307b5ba' size-in-bits='64' id='be75707c'/>
    <pointer-type-def type-id='76ed09a2' size-in-bits='64' id='468c1e04'/>
    <pointer-type-def type-id='0a7cb8ac' size-in-bits='64' id='91ead846'/>
    <pointer-type-def type-id='f2af7a8d' size-in-bits='64' id='ecc43139'/>
    <pointer-type-def type-id='18552709' size-in-bits='64' id='1e9d6ea5'/>
    <pointer-type-def type-id='e9bcd08e' size-in-bits='64' id='65ae0030'/>
    <pointer-type-def type-id='1d99a368' size-in-bits='64' id='a786daca'/>
    <pointer-type-def type-id='caaa3178' size-in-bits='64' id='995dcc1a'/>
    <pointer-type-def type-id='5cc018ef' size-in-bits='64' id='fe8584bb'/>
    <pointer-type-def type-id='e6dccca5' size-in-bits='64' id='25285e31'/>
    <pointer-type-def type-id='3352a1de' size-in-bits='64' id='47b7d910'/>
    <pointer-type-def type-id='a5fe6a84' size-in-bits='64' id='4349c876'/>
    <pointer-type-def type-id='0975ead2' size-in-bits='64' id='40f69104'/>
    <pointer-type-def type-id='26bf591a' size-in-bits='64' id='1075d2ec'/>
    <pointer-type-def type-id='752edabf' size-in-bits='64' id='0f7883ab'/>
    <pointer-type-def type-id='249565ca' size-in-bits='64' id='e70d080c'/>
    <pointer-type-def type-id='2455f3ec' size-in-bits='64' id='15c9a29e'/>
    <pointer-type-def type-id='def787e0' size-in-bits='64' id='48510cf2'/>
    <pointer-type-def type-id='3d8cb05f' size-in-bits='64' id='82f33a63'/>
    <pointer-type-def type-id='c95d932e' size-in-bits='64' id='c411b770'/>
    <pointer-type-def type-id='fbde2982' size-in-bits='64' id='8a8c9474'/>
    <pointer-type-def type-id='e47dd196' size-in-bits='64' id='08049fb8'/>
    <pointer-type-def type-id='7873b6f1' size-in-bits='64' id='439882b5'/>
    <pointer-type-def type-id='957a95c3' size-in-bits='64' id='01b0622f'/>
    <pointer-type-def type-id='e036ea3b' size-in-bits='64' id='b767deaf'/>
    <pointer-type-def type-id='675cae1b' size-in-bits='64' id='5f3b4957'/>
    <pointer-type-def type-id='1ca5287b' size-in-bits='64' id='2a99c1f7'/>
    <pointer-type-def type-id='67b53c0f' size-in-bits='64' id='b8a26b3b'/>
    <pointer-type-def type-id='e3ec52e6' size-in-bits='64' id='ee5e1708'/>
    <pointer-type-def type-id='63444181' size-in-bits='64' id='0d4a6c9d'/>
    <pointer-type-def type-id='7a4997ac' size-in-bits='64' id='9e278a2e'/>
    <pointer-type-def type-id='8bf44b97' size-in-bits='64' id='fe399853'/>
    <pointer-type-def type-id='c156e2ef' size-in-bits='64' id='ec2dc193'/>
    <pointer-type-def type-id='62f6ee68' size-in-bits='64' id='4753d1c2'/>
    <pointer-type-def type-id='ec56943d' size-in-bits='64' id='83821e89'/>
    <pointer-type-def type-id='577f15a1' size-in-bits='64' id='5095747d'/>
    <pointer-type-def type-id='c1c05579' size-in-bits='64' id='086953f5'/>
    <pointer-type-def type-id='b728abce' size-in-bits='64' id='2554efb0'/>
    <pointer-type-def type-id='a11885d9' size-in-bits='64' id='2739100d'/>
    <pointer-type-def type-id='0a1fa671' size-in-bits='64' id='c36912ed'/>
    <pointer-type-def type-id='f83ae194' size-in-bits='64' id='cbd85a7e'/>
    <pointer-type-def type-id='e1e2ee92' size-in-bits='64' id='a48eb50c'/>
    <pointer-type-def type-id='485fbfa2' size-in-bits='64' id='269892c4'/>
    <pointer-type-def type-id='2a919278' size-in-bits='64' id='85f301a2'/>
    <pointer-type-def type-id='cb0f13ea' size-in-bits='64' id='c7671054'/>
    <pointer-type-def type-id='51566c16' size-in-bits='64' id='30c3b298'/>
    <pointer-type-def type-id='de2f2110' size-in-bits='64' id='c736bb72'/>
    <pointer-type-def type-id='749369d5' size-in-bits='64' id='758c7209'/>
    <pointer-type-def type-id='0fffdec9' size-in-bits='64' id='025a8e5d'/>
    <pointer-type-def type-id='1a6ddb35' size-in-bits='64' id='491a2501'/>
    <pointer-type-def type-id='274fc0b4' size-in-bits='64' id='dcd305d6'/>
    <pointer-type-def type-id='e5f40989' size-in-bits='64' id='90d38f5d'/>
    <pointer-type-def type-id='5ee2ecad' size-in-bits='64' id='1c01a1e9'/>
    <pointer-type-def type-id='59f78b0f' size-in-bits='64' id='6869512b'/>
    <pointer-type-def type-id='cfa7c01f' size-in-bits='64' id='2a21f25b'/>
    <pointer-type-def type-id='d5bb5930' size-in-bits='64' id='a23eeb0a'/>
    <pointer-type-def type-id='642caca4' size-in-bits='64' id='956df456'/>
    <pointer-type-def type-id='456118c1' size-in-bits='64' id='62f3bbfd'/>
    <pointer-type-def type-id='a98afe9c' size-in-bits='64' id='32ca2c06'/>
    <pointer-type-def type-id='31b4ceaa' size-in-bits='64' id='1c687f54'/>
    <pointer-type-def type-id='7f37f8c5' size-in-bits='64' id='9d499851'/>
    <pointer-type-def type-id='e2ae319e' size-in-bits='64' id='7c962140'/>
    <pointer-type-def type-id='966808ff' size-in-bits='64' id='6758775b'/>
    <pointer-type-def type-id='796bdf4c' size-in-bits='64' id='24ef4ece'/>
    <pointer-type-def type-id='d6577f2d' size-in-bits='64' id='4ad057e9'/>
    <pointer-type-def type-id='47267481' size-in-bits='64' id='6f60820d'/>
    <pointer-type-def type-id='b1bf362e' size-in-bits='64' id='9a3a7ac8'/>
    <pointer-type-def type-id='f1a45db9' size-in-bits='64' id='de8281b5'/>
    <pointer-type-def type-id='128589df' size-in-bits='64' id='c51be3fb'/>
    <pointer-type-def type-id='8ce36058' size-in-bits='64' id='62284412'/>
    <pointer-type-def type-id='bfd0af9e' size-in-bits='64' id='fb77e750'/>
    <pointer-type-def type-id='c6de1d58' size-in-bits='64' id='2526c612'/>
    <pointer-type-def type-id='8beb4d7c' size-in-bits='64' id='0fb1de66'/>
    <pointer-type-def type-id='f9219b9a' size-in-bits='64' id='a2c23f3c'/>
    <pointer-type-def type-id='5df1d93e' size-in-bits='64' id='a9cd0b28'/>
    <pointer-type-def type-id='956e3267' size-in-bits='64' id='bed109f3'/>
    <pointer-type-def type-id='a9ce9794' size-in-bits='64' id='598f9916'/>
    <pointer-type-def type-id='3b07981a' size-in-bits='64' id='c002cbd4'/>
    <pointer-type-def type-id='1e63e32c' size-in-bits='64' id='6949a98e'/>
    <pointer-type-def type-id='52ef063a' size-in-bits='64' id='8cce6d2c'/>
    <pointer-type-def type-id='3af13e82' size-in-bits='64' id='a40a3624'/>
    <pointer-type-def type-id='7988bf48' size-in-bits='64' id='41015172'/>
    <pointer-type-def type-id='80ec8f88' size-in-bits='64' id='7b34413a'/>
    <pointer-type-def type-id='8c18e195' size-in-bits='64' id='62c61739'/>
    <pointer-type-def type-id='c50ed03d' size-in-bits='64' id='d52ed379'/>
    <pointer-type-def type-id='b7240d20' size-in-bits='64' id='995112da'/>
    <pointer-type-def type-id='8ada565e' size-in-bits='64' id='71beac30'/>
    <pointer-type-def type-id='5b011195' size-in-bits='64' id='58650e19'/>
    <pointer-type-def type-id='b87fc2a8' size-in-bits='64' id='35bc8732'/>
    <pointer-type-def type-id='3f68cb14' size-in-bits='64' id='4db2dd56'/>
    <pointer-type-def type-id='8824f89e' size-in-bits='64' id='46b37078'/>
    <pointer-type-def type-id='cc4d34b2' size-in-bits='64' id='e904028c'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='562facf9' size-in-bits='64' id='09935035'/>
    <pointer-type-def type-id='27172c5a' size-in-bits='64' id='bb3c2434'/>
    <pointer-type-def type-id='dd653ef7' size-in-bits='64' id='60e12b7b'/>
    <pointer-type-def type-id='44c48f35' size-in-bits='64' id='e97f7769'/>
    <pointer-type-def type-id='63680777' size-in-bits='64' id='85ca8963'/>
    <pointer-type-def type-id='d510a4ea' size-in-bits='64' id='59845c3c'/>
    <pointer-type-def type-id='c454170d' size-in-bits='64' id='9d012281'/>
    <pointer-type-def type-id='6c94b432' size-in-bits='64' id='8dc0f65c'/>
    <pointer-type-def type-id='15793739' size-in-bits='64' id='043eb305'/>
    <pointer-type-def type-id='b1bda8be' size-in-bits='64' id='10388ec8'/>
    <pointer-type-def type-id='2441d833' size-in-bits='64' id='841da4c7'/>
    <pointer-type-def type-id='74deaa2e' size-in-bits='64' id='88eecef8'/>
    <pointer-type-def type-id='17389370' size-in-bits='64' id='4fcbb7fa'/>
    <pointer-type-def type-id='1da38163' size-in-bits='64' id='e80d185f'/>
    <pointer-type-def type-id='0ab24335' size-in-bits='64' id='cfc57161'/>
    <pointer-type-def type-id='9e930ca3' size-in-bits='64' id='1bea3817'/>
    <pointer-type-def type-id='b6392e29' size-in-bits='64' id='6dce6e55'/>
    <pointer-type-def type-id='08eb0670' size-in-bits='64' id='f10d1b4a'/>
    <pointer-type-def type-id='31f2243e' size-in-bits='64' id='31e398c0'/>
    <pointer-type-def type-id='ca272547' size-in-bits='64' id='14c25cbb'/>
    <pointer-type-def type-id='08c1010f' size-in-bits='64' id='c07635bb'/>
    <pointer-type-def type-id='812b6926' size-in-bits='64' id='f0c1baa0'/>
    <pointer-type-def type-id='f097bc30' size-in-bits='64' id='6e316a6a'/>
    <pointer-type-def type-id='5c4cef00' size-in-bits='64' id='d60022aa'/>
    <pointer-type-def type-id='ac1e3fd7' size-in-bits='64' id='d9a33203'/>
    <pointer-type-def type-id='4dde14f0' size-in-bits='64' id='49075602'/>
    <pointer-type-def type-id='1ee15cc5' size-in-bits='64' id='d96214b9'/>
    <pointer-type-def type-id='a63b9b15' size-in-bits='64' id='6a9aa111'/>
    <pointer-type-def type-id='ca23841b' size-in-bits='64' id='add59e8f'/>
    <pointer-type-def type-id='f51666ae' size-in-bits='64' id='15850a80'/>
    <pointer-type-def type-id='6434a298' size-in-bits='64' id='df69996a'/>
    <pointer-type-def type-id='f577695f' size-in-bits='64' id='833df1a3'/>
    <pointer-type-def type-id='524bbf85' size-in-bits='64' id='6a261241'/>
    <pointer-type-def type-id='ebbb1545' size-in-bits='64' id='3c16e709'/>
    <pointer-type-def type-id='ea8f68e8' size-in-bits='64' id='30c7d7ba'/>
    <pointer-type-def type-id='04bb5952' size-in-bits='64' id='71660064'/>
    <pointer-type-def type-id='90d00d25' size-in-bits='64' id='14c5c1c1'/>
    <pointer-type-def type-id='481c52cf' size-in-bits='64' id='fd5800f3'/>
    <pointer-type-def type-id='c801b7f3' size-in-bits='64' id='cd4aa317'/>
    <pointer-type-def type-id='25ab427b' size-in-bits='64' id='36a5a8b7'/>
    <pointer-type-def type-id='f20a2f7c' size-in-bits='64' id='5d874ade'/>
    <pointer-type-def type-id='55881860' size-in-bits='64' id='e5929392'/>
    <pointer-type-def type-id='6de6f251' size-in-bits='64' id='33f71a6d'/>
    <pointer-type-def type-id='fc993e63' size-in-bits='64' id='da6b41e7'/>
    <pointer-type-def type-id='e27997e0' size-in-bits='64' id='f715b73a'/>
    <pointer-type-def type-id='17a7b4a9' size-in-bits='64' id='cab8e685'/>
    <pointer-type-def type-id='3535b463' size-in-bits='64' id='b8ecaec7'/>
    <pointer-type-def type-id='79d7d246' size-in-bits='64' id='4d115250'/>
    <pointer-type-def type-id='29e0d9bd' size-in-bits='64' id='eeefb511'/>
    <pointer-type-def type-id='6822cb12' size-in-bits='64' id='147d608c'/>
    <pointer-type-def type-id='d1208471' size-in-bits='64' id='5d1aa1a5'/>
    <pointer-type-def type-id='20ae0220' size-in-bits='64' id='0ad7272a'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <pointer-type-def type-id='7cca9422' size-in-bits='64' id='e60a2cfc'/>
    <pointer-type-def type-id='308cc1e7' size-in-bits='64' id='9a407e03'/>
    <pointer-type-def type-id='b9ad18b9' size-in-bits='64' id='4dc0051d'/>
    <pointer-type-def type-id='02bfef95' size-in-bits='64' id='3a939139'/>
    <pointer-type-def type-id='28d406a1' size-in-bits='64' id='c38dd5ad'/>
    <pointer-type-def type-id='609191f3' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='WGPUAdapterImpl' is-struct='yes' visibility='default' is-declaration-only='yes' id='e555ecf5'/>
    <class-decl name='WGPUCommandEncoderImpl' is-struct='yes' visibility='default' is-declaration-only='yes' id='14fa2681'/>
    <class-decl name='WGPUDeviceImpl' is-struct='yes' visibility='default' is-declaration-only='yes' id='ab14bbb4'/>
    <class-decl name='WGPUTextureViewImpl' is-struct='yes' visibility='default' is-declaration-only='yes' id='f4d1d890'/>
    <class-decl name='karst_actor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5b02c090'/>
    <class-decl name='karst_chunk_view' is-struct='yes' visibility='default' is-declaration-only='yes' id='89f02c88'/>
    <class-decl name='karst_dev' is-struct='yes' visibility='default' is-declaration-only='yes' id='032e1d6a'/>
    <class-decl name='karst_document' is-struct='yes' visibility='default' is-declaration-only='yes' id='3439389e'/>
    <class-decl name='karst_history' is-struct='yes' visibility='default' is-declaration-only='yes' id='5cf8d825'/>
    <class-decl name='karst_manifest' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b6eba0e'/>
    <class-decl name='karst_objects' is-struct='yes' visibility='default' is-declaration-only='yes' id='74a7acf9'/>
    <class-decl name='karst_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='69482346'/>
    <class-decl name='karst_physics' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d8dd190'/>
    <class-decl name='karst_project' is-struct='yes' visibility='default' is-declaration-only='yes' id='cbb77bc8'/>
    <class-decl name='karst_renderer' is-struct='yes' visibility='default' is-declaration-only='yes' id='406753c4'/>
    <class-decl name='karst_scatter' is-struct='yes' visibility='default' is-declaration-only='yes' id='389dd52f'/>
    <class-decl name='karst_shader' is-struct='yes' visibility='default' is-declaration-only='yes' id='76541236'/>
    <class-decl name='karst_step' is-struct='yes' visibility='default' is-declaration-only='yes' id='e5695359'/>
    <class-decl name='karst_terrain' is-struct='yes' visibility='default' is-declaration-only='yes' id='619e5fb4'/>
    <class-decl name='karst_watcher' is-struct='yes' visibility='default' is-declaration-only='yes' id='48d0c06d'/>
    <class-decl name='karst_world' is-struct='yes' visibility='default' is-declaration-only='yes' id='f87636f1'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='core__karst_error_format' type-id='b4dabd68' mangled-name='core__karst_error_format' visibility='default' elf-symbol-id='core__karst_error_format'/>
    <var-decl name='core__karst_host_init' type-id='76794904' mangled-name='core__karst_host_init' visibility='default' elf-symbol-id='core__karst_host_init'/>
    <var-decl name='core__karst_version' type-id='e5f872ed' mangled-name='core__karst_version' visibility='default' elf-symbol-id='core__karst_version'/>
    <var-decl name='core__karst_compass_direction' type-id='6758775b' mangled-name='core__karst_compass_direction' visibility='default' elf-symbol-id='core__karst_compass_direction'/>
    <var-decl name='core__karst_model_check' type-id='2fbbd313' mangled-name='core__karst_model_check' visibility='default' elf-symbol-id='core__karst_model_check'/>
    <var-decl name='core__karst_model_release' type-id='30c7d7ba' mangled-name='core__karst_model_release' visibility='default' elf-symbol-id='core__karst_model_release'/>
    <var-decl name='core__karst_brush_desc_init' type-id='76794904' mangled-name='core__karst_brush_desc_init' visibility='default' elf-symbol-id='core__karst_brush_desc_init'/>
    <var-decl name='core__karst_terrain_add_brush' type-id='b8a26b3b' mangled-name='core__karst_terrain_add_brush' visibility='default' elf-symbol-id='core__karst_terrain_add_brush'/>
    <var-decl name='core__karst_terrain_get_brush' type-id='5ca4ecf3' mangled-name='core__karst_terrain_get_brush' visibility='default' elf-symbol-id='core__karst_terrain_get_brush'/>
    <var-decl name='core__karst_terrain_move_brush' type-id='2739100d' mangled-name='core__karst_terrain_move_brush' visibility='default' elf-symbol-id='core__karst_terrain_move_brush'/>
    <var-decl name='core__karst_terrain_next_brush' type-id='703f0e38' mangled-name='core__karst_terrain_next_brush' visibility='default' elf-symbol-id='core__karst_terrain_next_brush'/>
    <var-decl name='core__karst_terrain_remove_brush' type-id='2554efb0' mangled-name='core__karst_terrain_remove_brush' visibility='default' elf-symbol-id='core__karst_terrain_remove_brush'/>
    <var-decl name='core__karst_terrain_set_brush' type-id='086953f5' mangled-name='core__karst_terrain_set_brush' visibility='default' elf-symbol-id='core__karst_terrain_set_brush'/>
    <var-decl name='core__karst_terrain_commit' type-id='4753d1c2' mangled-name='core__karst_terrain_commit' visibility='default' elf-symbol-id='core__karst_terrain_commit'/>
    <var-decl name='core__karst_dab_desc_init' type-id='76794904' mangled-name='core__karst_dab_desc_init' visibility='default' elf-symbol-id='core__karst_dab_desc_init'/>
    <var-decl name='core__karst_terrain_dab' type-id='ee5e1708' mangled-name='core__karst_terrain_dab' visibility='default' elf-symbol-id='core__karst_terrain_dab'/>
    <var-decl name='core__karst_history_create' type-id='dcd305d6' mangled-name='core__karst_history_create' visibility='default' elf-symbol-id='core__karst_history_create'/>
    <var-decl name='core__karst_history_dab' type-id='468c1e04' mangled-name='core__karst_history_dab' visibility='default' elf-symbol-id='core__karst_history_dab'/>
    <var-decl name='core__karst_history_destroy' type-id='15850a80' mangled-name='core__karst_history_destroy' visibility='default' elf-symbol-id='core__karst_history_destroy'/>
    <var-decl name='core__karst_history_end_stroke' type-id='15850a80' mangled-name='core__karst_history_end_stroke' visibility='default' elf-symbol-id='core__karst_history_end_stroke'/>
    <var-decl name='core__karst_history_redo' type-id='91ead846' mangled-name='core__karst_history_redo' visibility='default' elf-symbol-id='core__karst_history_redo'/>
    <var-decl name='core__karst_history_redo_count' type-id='4ad057e9' mangled-name='core__karst_history_redo_count' visibility='default' elf-symbol-id='core__karst_history_redo_count'/>
    <var-decl name='core__karst_history_undo' type-id='91ead846' mangled-name='core__karst_history_undo' visibility='default' elf-symbol-id='core__karst_history_undo'/>
    <var-decl name='core__karst_history_undo_count' type-id='4ad057e9' mangled-name='core__karst_history_undo_count' visibility='default' elf-symbol-id='core__karst_history_undo_count'/>
    <var-decl name='core__karst_terrain_decode_edits' type-id='85f301a2' mangled-name='core__karst_terrain_decode_edits' visibility='default' elf-symbol-id='core__karst_terrain_decode_edits'/>
    <var-decl name='core__karst_terrain_encode_edits' type-id='598f9916' mangled-name='core__karst_terrain_encode_edits' visibility='default' elf-symbol-id='core__karst_terrain_encode_edits'/>
    <var-decl name='core__karst_terrain_discard' type-id='da6b41e7' mangled-name='core__karst_terrain_discard' visibility='default' elf-symbol-id='core__karst_terrain_discard'/>
    <var-decl name='core__karst_terrain_set_heights' type-id='c36912ed' mangled-name='core__karst_terrain_set_heights' visibility='default' elf-symbol-id='core__karst_terrain_set_heights'/>
    <var-decl name='core__karst_terrain_set_holes' type-id='cbd85a7e' mangled-name='core__karst_terrain_set_holes' visibility='default' elf-symbol-id='core__karst_terrain_set_holes'/>
    <var-decl name='core__karst_terrain_set_weights' type-id='269892c4' mangled-name='core__karst_terrain_set_weights' visibility='default' elf-symbol-id='core__karst_terrain_set_weights'/>
    <var-decl name='core__karst_terrain_encode_region' type-id='4872b603' mangled-name='core__karst_terrain_encode_region' visibility='default' elf-symbol-id='core__karst_terrain_encode_region'/>
    <var-decl name='core__karst_terrain_encode_state' type-id='598f9916' mangled-name='core__karst_terrain_encode_state' visibility='default' elf-symbol-id='core__karst_terrain_encode_state'/>
    <var-decl name='core__karst_record_store_init' type-id='76794904' mangled-name='core__karst_record_store_init' visibility='default' elf-symbol-id='core__karst_record_store_init'/>
    <var-decl name='core__karst_save_attach_store' type-id='9e278a2e' mangled-name='core__karst_save_attach_store' visibility='default' elf-symbol-id='core__karst_save_attach_store'/>
    <var-decl name='core__karst_save_pending_bytes' type-id='62284412' mangled-name='core__karst_save_pending_bytes' visibility='default' elf-symbol-id='core__karst_save_pending_bytes'/>
    <var-decl name='core__karst_save_write' type-id='4753d1c2' mangled-name='core__karst_save_write' visibility='default' elf-symbol-id='core__karst_save_write'/>
    <var-decl name='core__karst_sculpt_encode' type-id='598f9916' mangled-name='core__karst_sculpt_encode' visibility='default' elf-symbol-id='core__karst_sculpt_encode'/>
    <var-decl name='core__karst_sculpt_decode' type-id='85f301a2' mangled-name='core__karst_sculpt_decode' visibility='default' elf-symbol-id='core__karst_sculpt_decode'/>
    <var-decl name='core__karst_save_get_value' type-id='2551163c' mangled-name='core__karst_save_get_value' visibility='default' elf-symbol-id='core__karst_save_get_value'/>
    <var-decl name='core__karst_save_set_value' type-id='2a99c1f7' mangled-name='core__karst_save_set_value' visibility='default' elf-symbol-id='core__karst_save_set_value'/>
    <var-decl name='core__karst_detail_desc_init' type-id='76794904' mangled-name='core__karst_detail_desc_init' visibility='default' elf-symbol-id='core__karst_detail_desc_init'/>
    <var-decl name='core__karst_terrain_desc_grid' type-id='a265ba0c' mangled-name='core__karst_terrain_desc_grid' visibility='default' elf-symbol-id='core__karst_terrain_desc_grid'/>
    <var-decl name='core__karst_document_build' type-id='0802a8ce' mangled-name='core__karst_document_build' visibility='default' elf-symbol-id='core__karst_document_build'/>
    <var-decl name='core__karst_document_check' type-id='b71d0441' mangled-name='core__karst_document_check' visibility='default' elf-symbol-id='core__karst_document_check'/>
    <var-decl name='core__karst_document_destroy' type-id='6a9aa111' mangled-name='core__karst_document_destroy' visibility='default' elf-symbol-id='core__karst_document_destroy'/>
    <var-decl name='core__karst_document_get_info' type-id='e02c57f9' mangled-name='core__karst_document_get_info' visibility='default' elf-symbol-id='core__karst_document_get_info'/>
    <var-decl name='core__karst_document_line' type-id='62c61739' mangled-name='core__karst_document_line' visibility='default' elf-symbol-id='core__karst_document_line'/>
    <var-decl name='core__karst_document_locate' type-id='bb3c2434' mangled-name='core__karst_document_locate' visibility='default' elf-symbol-id='core__karst_document_locate'/>
    <var-decl name='core__karst_document_read' type-id='52f1d46a' mangled-name='core__karst_document_read' visibility='default' elf-symbol-id='core__karst_document_read'/>
    <var-decl name='core__karst_document_source_init' type-id='76794904' mangled-name='core__karst_document_source_init' visibility='default' elf-symbol-id='core__karst_document_source_init'/>
    <var-decl name='core__karst_document_stream' type-id='72bf4b3a' mangled-name='core__karst_document_stream' visibility='default' elf-symbol-id='core__karst_document_stream'/>
    <var-decl name='core__karst_document_schema' type-id='24ef4ece' mangled-name='core__karst_document_schema' visibility='default' elf-symbol-id='core__karst_document_schema'/>
    <var-decl name='core__karst_json_blank' type-id='18d4cc74' mangled-name='core__karst_json_blank' visibility='default' elf-symbol-id='core__karst_json_blank'/>
    <var-decl name='core__karst_json_line' type-id='a40a3624' mangled-name='core__karst_json_line' visibility='default' elf-symbol-id='core__karst_json_line'/>
    <var-decl name='core__karst_json_member' type-id='d9e4769b' mangled-name='core__karst_json_member' visibility='default' elf-symbol-id='core__karst_json_member'/>
    <var-decl name='core__karst_document_get_sculpt' type-id='5604b333' mangled-name='core__karst_document_get_sculpt' visibility='default' elf-symbol-id='core__karst_document_get_sculpt'/>
    <var-decl name='core__karst_document_give_sculpt' type-id='be75707c' mangled-name='core__karst_document_give_sculpt' visibility='default' elf-symbol-id='core__karst_document_give_sculpt'/>
    <var-decl name='core__karst_document_get_file' type-id='27a1abc1' mangled-name='core__karst_document_get_file' visibility='default' elf-symbol-id='core__karst_document_get_file'/>
    <var-decl name='core__karst_document_give_bytes' type-id='6920608e' mangled-name='core__karst_document_give_bytes' visibility='default' elf-symbol-id='core__karst_document_give_bytes'/>
    <var-decl name='core__karst_document_give_image' type-id='14b4974c' mangled-name='core__karst_document_give_image' visibility='default' elf-symbol-id='core__karst_document_give_image'/>
    <var-decl name='core__karst_document_give_model' type-id='ecca0934' mangled-name='core__karst_document_give_model' visibility='default' elf-symbol-id='core__karst_document_give_model'/>
    <var-decl name='core__karst_lake_desc_init' type-id='76794904' mangled-name='core__karst_lake_desc_init' visibility='default' elf-symbol-id='core__karst_lake_desc_init'/>
    <var-decl name='core__karst_water_desc_init' type-id='76794904' mangled-name='core__karst_water_desc_init' visibility='default' elf-symbol-id='core__karst_water_desc_init'/>
    <var-decl name='core__karst_erosion_desc_init' type-id='76794904' mangled-name='core__karst_erosion_desc_init' visibility='default' elf-symbol-id='core__karst_erosion_desc_init'/>
    <var-decl name='core__karst_rule_desc_init' type-id='76794904' mangled-name='core__karst_rule_desc_init' visibility='default' elf-symbol-id='core__karst_rule_desc_init'/>
    <var-decl name='core__karst_chunk_camera_init' type-id='76794904' mangled-name='core__karst_chunk_camera_init' visibility='default' elf-symbol-id='core__karst_chunk_camera_init'/>
    <var-decl name='core__karst_chunk_view_create' type-id='6a66cb4a' mangled-name='core__karst_chunk_view_create' visibility='default' elf-symbol-id='core__karst_chunk_view_create'/>
    <var-decl name='core__karst_chunk_view_destroy' type-id='d9a33203' mangled-name='core__karst_chunk_view_destroy' visibility='default' elf-symbol-id='core__karst_chunk_view_destroy'/>
    <var-decl name='core__karst_chunk_view_get_list' type-id='6a527c4f' mangled-name='core__karst_chunk_view_get_list' visibility='default' elf-symbol-id='core__karst_chunk_view_get_list'/>
    <var-decl name='core__karst_chunk_view_level' type-id='41015172' mangled-name='core__karst_chunk_view_level' visibility='default' elf-symbol-id='core__karst_chunk_view_level'/>
    <var-decl name='core__karst_chunk_view_update' type-id='0b80d91a' mangled-name='core__karst_chunk_view_update' visibility='default' elf-symbol-id='core__karst_chunk_view_update'/>
    <var-decl name='core__karst_lod_choose' type-id='7b34413a' mangled-name='core__karst_lod_choose' visibility='default' elf-symbol-id='core__karst_lod_choose'/>
    <var-decl name='core__karst_color_map_desc_init' type-id='76794904' mangled-name='core__karst_color_map_desc_init' visibility='default' elf-symbol-id='core__karst_color_map_desc_init'/>
    <var-decl name='core__karst_environment_desc_init' type-id='76794904' mangled-name='core__karst_environment_desc_init' visibility='default' elf-symbol-id='core__karst_environment_desc_init'/>
    <var-decl name='core__karst_layer_desc_init' type-id='76794904' mangled-name='core__karst_layer_desc_init' visibility='default' elf-symbol-id='core__karst_layer_desc_init'/>
    <var-decl name='core__karst_material_desc_init' type-id='76794904' mangled-name='core__karst_material_desc_init' visibility='default' elf-symbol-id='core__karst_material_desc_init'/>
    <var-decl name='core__karst_adaptive_desc_init' type-id='76794904' mangled-name='core__karst_adaptive_desc_init' visibility='default' elf-symbol-id='core__karst_adaptive_desc_init'/>
    <var-decl name='core__karst_adaptive_mesh' type-id='08bb98e3' mangled-name='core__karst_adaptive_mesh' visibility='default' elf-symbol-id='core__karst_adaptive_mesh'/>
    <var-decl name='core__karst_occluder_mesh' type-id='08bb98e3' mangled-name='core__karst_occluder_mesh' visibility='default' elf-symbol-id='core__karst_occluder_mesh'/>
    <var-decl name='core__karst_chunk_bounds' type-id='fd208c07' mangled-name='core__karst_chunk_bounds' visibility='default' elf-symbol-id='core__karst_chunk_bounds'/>
    <var-decl name='core__karst_chunk_buffers_init' type-id='76794904' mangled-name='core__karst_chunk_buffers_init' visibility='default' elf-symbol-id='core__karst_chunk_buffers_init'/>
    <var-decl name='core__karst_chunk_mesh_size' type-id='54a3b586' mangled-name='core__karst_chunk_mesh_size' visibility='default' elf-symbol-id='core__karst_chunk_mesh_size'/>
    <var-decl name='core__karst_chunk_mesh_write' type-id='4702e61a' mangled-name='core__karst_chunk_mesh_write' visibility='default' elf-symbol-id='core__karst_chunk_mesh_write'/>
    <var-decl name='core__karst_cave_mesh' type-id='3d7bdf09' mangled-name='core__karst_cave_mesh' visibility='default' elf-symbol-id='core__karst_cave_mesh'/>
    <var-decl name='core__karst_collider_desc_init' type-id='76794904' mangled-name='core__karst_collider_desc_init' visibility='default' elf-symbol-id='core__karst_collider_desc_init'/>
    <var-decl name='core__karst_collider_heightfield' type-id='86ab1473' mangled-name='core__karst_collider_heightfield' visibility='default' elf-symbol-id='core__karst_collider_heightfield'/>
    <var-decl name='core__karst_collider_mesh' type-id='3d7bdf09' mangled-name='core__karst_collider_mesh' visibility='default' elf-symbol-id='core__karst_collider_mesh'/>
    <var-decl name='core__karst_heightfield_destroy' type-id='add59e8f' mangled-name='core__karst_heightfield_destroy' visibility='default' elf-symbol-id='core__karst_heightfield_destroy'/>
    <var-decl name='core__karst_collider_create' type-id='4688dc4d' mangled-name='core__karst_collider_create' visibility='default' elf-symbol-id='core__karst_collider_create'/>
    <var-decl name='core__karst_collider_destroy' type-id='49075602' mangled-name='core__karst_collider_destroy' visibility='default' elf-symbol-id='core__karst_collider_destroy'/>
    <var-decl name='core__karst_mesh_destroy' type-id='3c16e709' mangled-name='core__karst_mesh_destroy' visibility='default' elf-symbol-id='core__karst_mesh_destroy'/>
    <var-decl name='core__karst_model_generate' type-id='e6f85dca' mangled-name='core__karst_model_generate' visibility='default' elf-symbol-id='core__karst_model_generate'/>
    <var-decl name='core__karst_model_init' type-id='76794904' mangled-name='core__karst_model_init' visibility='default' elf-symbol-id='core__karst_model_init'/>
    <var-decl name='core__karst_model_is_built_in' type-id='af3b614d' mangled-name='core__karst_model_is_built_in' visibility='default' elf-symbol-id='core__karst_model_is_built_in'/>
    <var-decl name='core__karst_model_name' type-id='8f576f9b' mangled-name='core__karst_model_name' visibility='default' elf-symbol-id='core__karst_model_name'/>
    <var-decl name='core__karst_model_shape_of' type-id='71beac30' mangled-name='core__karst_model_shape_of' visibility='default' elf-symbol-id='core__karst_model_shape_of'/>
    <var-decl name='core__karst_model_shape_of_slot' type-id='58650e19' mangled-name='core__karst_model_shape_of_slot' visibility='default' elf-symbol-id='core__karst_model_shape_of_slot'/>
    <var-decl name='core__karst_noise_desc_init' type-id='76794904' mangled-name='core__karst_noise_desc_init' visibility='default' elf-symbol-id='core__karst_noise_desc_init'/>
    <var-decl name='core__karst_noise_heights' type-id='c3c57f57' mangled-name='core__karst_noise_heights' visibility='default' elf-symbol-id='core__karst_noise_heights'/>
    <var-decl name='core__karst_character_init' type-id='76794904' mangled-name='core__karst_character_init' visibility='default' elf-symbol-id='core__karst_character_init'/>
    <var-decl name='core__karst_character_step' type-id='7f777bc2' mangled-name='core__karst_character_step' visibility='default' elf-symbol-id='core__karst_character_step'/>
    <var-decl name='core__karst_objects_colliders' type-id='a4847f3f' mangled-name='core__karst_objects_colliders' visibility='default' elf-symbol-id='core__karst_objects_colliders'/>
    <var-decl name='core__karst_objects_update' type-id='1e9d6ea5' mangled-name='core__karst_objects_update' visibility='default' elf-symbol-id='core__karst_objects_update'/>
    <var-decl name='core__karst_objects_create' type-id='fe399853' mangled-name='core__karst_objects_create' visibility='default' elf-symbol-id='core__karst_objects_create'/>
    <var-decl name='core__karst_objects_destroy' type-id='71660064' mangled-name='core__karst_objects_destroy' visibility='default' elf-symbol-id='core__karst_objects_destroy'/>
    <var-decl name='core__karst_objects_get_scatter' type-id='bf5a8818' mangled-name='core__karst_objects_get_scatter' visibility='default' elf-symbol-id='core__karst_objects_get_scatter'/>
    <var-decl name='core__karst_objects_get_shape' type-id='1235596d' mangled-name='core__karst_objects_get_shape' visibility='default' elf-symbol-id='core__karst_objects_get_shape'/>
    <var-decl name='core__karst_objects_memory' type-id='6f60820d' mangled-name='core__karst_objects_memory' visibility='default' elf-symbol-id='core__karst_objects_memory'/>
    <var-decl name='core__karst_objects_name' type-id='8c29f75d' mangled-name='core__karst_objects_name' visibility='default' elf-symbol-id='core__karst_objects_name'/>
    <var-decl name='core__karst_objects_place' type-id='ecc43139' mangled-name='core__karst_objects_place' visibility='default' elf-symbol-id='core__karst_objects_place'/>
    <var-decl name='core__karst_objects_reach' type-id='789ba252' mangled-name='core__karst_objects_reach' visibility='default' elf-symbol-id='core__karst_objects_reach'/>
    <var-decl name='core__karst_objects_remove' type-id='65ae0030' mangled-name='core__karst_objects_remove' visibility='default' elf-symbol-id='core__karst_objects_remove'/>
    <var-decl name='core__karst_objects_restore' type-id='65ae0030' mangled-name='core__karst_objects_restore' visibility='default' elf-symbol-id='core__karst_objects_restore'/>
    <var-decl name='core__karst_objects_line_of_sight' type-id='f7a12d3b' mangled-name='core__karst_objects_line_of_sight' visibility='default' elf-symbol-id='core__karst_objects_line_of_sight'/>
    <var-decl name='core__karst_objects_line_of_sight_batch' type-id='de8281b5' mangled-name='core__karst_objects_line_of_sight_batch' visibility='default' elf-symbol-id='core__karst_objects_line_of_sight_batch'/>
    <var-decl name='core__karst_objects_raycast' type-id='47362eac' mangled-name='core__karst_objects_raycast' visibility='default' elf-symbol-id='core__karst_objects_raycast'/>
    <var-decl name='core__karst_objects_raycast_batch' type-id='9a3a7ac8' mangled-name='core__karst_objects_raycast_batch' visibility='default' elf-symbol-id='core__karst_objects_raycast_batch'/>
    <var-decl name='core__karst_objects_sweep' type-id='06209a84' mangled-name='core__karst_objects_sweep' visibility='default' elf-symbol-id='core__karst_objects_sweep'/>
    <var-decl name='core__karst_world_has_area' type-id='f6a68067' mangled-name='core__karst_world_has_area' visibility='default' elf-symbol-id='core__karst_world_has_area'/>
    <var-decl name='core__karst_world_has_box' type-id='3a81ea84' mangled-name='core__karst_world_has_box' visibility='default' elf-symbol-id='core__karst_world_has_box'/>
    <var-decl name='core__karst_world_has_point' type-id='f111a8f3' mangled-name='core__karst_world_has_point' visibility='default' elf-symbol-id='core__karst_world_has_point'/>
    <var-decl name='core__karst_world_build_tile' type-id='30c3b298' mangled-name='core__karst_world_build_tile' visibility='default' elf-symbol-id='core__karst_world_build_tile'/>
    <var-decl name='core__karst_world_fail_tile' type-id='5d1aa1a5' mangled-name='core__karst_world_fail_tile' visibility='default' elf-symbol-id='core__karst_world_fail_tile'/>
    <var-decl name='core__karst_world_give_tile' type-id='0ad7272a' mangled-name='core__karst_world_give_tile' visibility='default' elf-symbol-id='core__karst_world_give_tile'/>
    <var-decl name='core__karst_world_next_request' type-id='f39d387e' mangled-name='core__karst_world_next_request' visibility='default' elf-symbol-id='core__karst_world_next_request'/>
    <var-decl name='core__karst_world_retry' type-id='147d608c' mangled-name='core__karst_world_retry' visibility='default' elf-symbol-id='core__karst_world_retry'/>
    <var-decl name='core__karst_world_set_focus' type-id='c736bb72' mangled-name='core__karst_world_set_focus' visibility='default' elf-symbol-id='core__karst_world_set_focus'/>
    <var-decl name='core__karst_world_update' type-id='025a8e5d' mangled-name='core__karst_world_update' visibility='default' elf-symbol-id='core__karst_world_update'/>
    <var-decl name='core__karst_world_has_ray' type-id='24ab5e5c' mangled-name='core__karst_world_has_ray' visibility='default' elf-symbol-id='core__karst_world_has_ray'/>
    <var-decl name='core__karst_world_raycast' type-id='758c7209' mangled-name='core__karst_world_raycast' visibility='default' elf-symbol-id='core__karst_world_raycast'/>
    <var-decl name='core__karst_world_wait' type-id='025a8e5d' mangled-name='core__karst_world_wait' visibility='default' elf-symbol-id='core__karst_world_wait'/>
    <var-decl name='core__karst_world_wait_for_area' type-id='491a2501' mangled-name='core__karst_world_wait_for_area' visibility='default' elf-symbol-id='core__karst_world_wait_for_area'/>
    <var-decl name='core__karst_physics_covers' type-id='9cd0cc58' mangled-name='core__karst_physics_covers' visibility='default' elf-symbol-id='core__karst_physics_covers'/>
    <var-decl name='core__karst_physics_create' type-id='5a1a70a2' mangled-name='core__karst_physics_create' visibility='default' elf-symbol-id='core__karst_physics_create'/>
    <var-decl name='core__karst_physics_desc_init' type-id='76794904' mangled-name='core__karst_physics_desc_init' visibility='default' elf-symbol-id='core__karst_physics_desc_init'/>
    <var-decl name='core__karst_physics_destroy' type-id='fd5800f3' mangled-name='core__karst_physics_destroy' visibility='default' elf-symbol-id='core__karst_physics_destroy'/>
    <var-decl name='core__karst_physics_update' type-id='fe8584bb' mangled-name='core__karst_physics_update' visibility='default' elf-symbol-id='core__karst_physics_update'/>
    <var-decl name='core__karst_volume_blocks_over' type-id='cfc57161' mangled-name='core__karst_volume_blocks_over' visibility='default' elf-symbol-id='core__karst_volume_blocks_over'/>
    <var-decl name='core__karst_cave_blocks' type-id='cfc57161' mangled-name='core__karst_cave_blocks' visibility='default' elf-symbol-id='core__karst_cave_blocks'/>
    <var-decl name='core__karst_read_cave_mask' type-id='bed109f3' mangled-name='core__karst_read_cave_mask' visibility='default' elf-symbol-id='core__karst_read_cave_mask'/>
    <var-decl name='core__karst_volume_blocks' type-id='e80d185f' mangled-name='core__karst_volume_blocks' visibility='default' elf-symbol-id='core__karst_volume_blocks'/>
    <var-decl name='core__karst_layer_at' type-id='995112da' mangled-name='core__karst_layer_at' visibility='default' elf-symbol-id='core__karst_layer_at'/>
    <var-decl name='core__karst_layer_at_batch' type-id='043eb305' mangled-name='core__karst_layer_at_batch' visibility='default' elf-symbol-id='core__karst_layer_at_batch'/>
    <var-decl name='core__karst_weights_at' type-id='4fcbb7fa' mangled-name='core__karst_weights_at' visibility='default' elf-symbol-id='core__karst_weights_at'/>
    <var-decl name='core__karst_weights_at_batch' type-id='9d012281' mangled-name='core__karst_weights_at_batch' visibility='default' elf-symbol-id='core__karst_weights_at_batch'/>
    <var-decl name='core__karst_read_blend' type-id='14c25cbb' mangled-name='core__karst_read_blend' visibility='default' elf-symbol-id='core__karst_read_blend'/>
    <var-decl name='core__karst_read_control' type-id='f10d1b4a' mangled-name='core__karst_read_control' visibility='default' elf-symbol-id='core__karst_read_control'/>
    <var-decl name='core__karst_read_heights' type-id='1bea3817' mangled-name='core__karst_read_heights' visibility='default' elf-symbol-id='core__karst_read_heights'/>
    <var-decl name='core__karst_read_holes' type-id='31e398c0' mangled-name='core__karst_read_holes' visibility='default' elf-symbol-id='core__karst_read_holes'/>
    <var-decl name='core__karst_read_normals' type-id='1bea3817' mangled-name='core__karst_read_normals' visibility='default' elf-symbol-id='core__karst_read_normals'/>
    <var-decl name='core__karst_sample_range' type-id='36d96c07' mangled-name='core__karst_sample_range' visibility='default' elf-symbol-id='core__karst_sample_range'/>
    <var-decl name='core__karst_height_at' type-id='60eff565' mangled-name='core__karst_height_at' visibility='default' elf-symbol-id='core__karst_height_at'/>
    <var-decl name='core__karst_height_at_batch' type-id='59845c3c' mangled-name='core__karst_height_at_batch' visibility='default' elf-symbol-id='core__karst_height_at_batch'/>
    <var-decl name='core__karst_hole_at' type-id='196b9fe0' mangled-name='core__karst_hole_at' visibility='default' elf-symbol-id='core__karst_hole_at'/>
    <var-decl name='core__karst_hole_at_batch' type-id='85ca8963' mangled-name='core__karst_hole_at_batch' visibility='default' elf-symbol-id='core__karst_hole_at_batch'/>
    <var-decl name='core__karst_normal_at' type-id='9d499851' mangled-name='core__karst_normal_at' visibility='default' elf-symbol-id='core__karst_normal_at'/>
    <var-decl name='core__karst_normal_at_batch' type-id='8dc0f65c' mangled-name='core__karst_normal_at_batch' visibility='default' elf-symbol-id='core__karst_normal_at_batch'/>
    <var-decl name='core__karst_slope_at' type-id='60eff565' mangled-name='core__karst_slope_at' visibility='default' elf-symbol-id='core__karst_slope_at'/>
    <var-decl name='core__karst_slope_at_batch' type-id='59845c3c' mangled-name='core__karst_slope_at_batch' visibility='default' elf-symbol-id='core__karst_slope_at_batch'/>
    <var-decl name='core__karst_ceiling_at' type-id='88859244' mangled-name='core__karst_ceiling_at' visibility='default' elf-symbol-id='core__karst_ceiling_at'/>
    <var-decl name='core__karst_floor_at' type-id='88859244' mangled-name='core__karst_floor_at' visibility='default' elf-symbol-id='core__karst_floor_at'/>
    <var-decl name='core__karst_floor_at_batch' type-id='841da4c7' mangled-name='core__karst_floor_at_batch' visibility='default' elf-symbol-id='core__karst_floor_at_batch'/>
    <var-decl name='core__karst_solid_at' type-id='40438021' mangled-name='core__karst_solid_at' visibility='default' elf-symbol-id='core__karst_solid_at'/>
    <var-decl name='core__karst_solid_at_batch' type-id='10388ec8' mangled-name='core__karst_solid_at_batch' visibility='default' elf-symbol-id='core__karst_solid_at_batch'/>
    <var-decl name='core__karst_surface_weights_at' type-id='c07635bb' mangled-name='core__karst_surface_weights_at' visibility='default' elf-symbol-id='core__karst_surface_weights_at'/>
    <var-decl name='core__karst_surface_weights_at_batch' type-id='88eecef8' mangled-name='core__karst_surface_weights_at_batch' visibility='default' elf-symbol-id='core__karst_surface_weights_at_batch'/>
    <var-decl name='core__karst_height_range' type-id='92be7dc1' mangled-name='core__karst_height_range' visibility='default' elf-symbol-id='core__karst_height_range'/>
    <var-decl name='core__karst_height_range_batch' type-id='e97f7769' mangled-name='core__karst_height_range_batch' visibility='default' elf-symbol-id='core__karst_height_range_batch'/>
    <var-decl name='core__karst_terrain_bounds' type-id='06d35791' mangled-name='core__karst_terrain_bounds' visibility='default' elf-symbol-id='core__karst_terrain_bounds'/>
    <var-decl name='core__karst_line_of_sight' type-id='24605628' mangled-name='core__karst_line_of_sight' visibility='default' elf-symbol-id='core__karst_line_of_sight'/>
    <var-decl name='core__karst_line_of_sight_batch' type-id='a9cd0b28' mangled-name='core__karst_line_of_sight_batch' visibility='default' elf-symbol-id='core__karst_line_of_sight_batch'/>
    <var-decl name='core__karst_raycast' type-id='40a05e1e' mangled-name='core__karst_raycast' visibility='default' elf-symbol-id='core__karst_raycast'/>
    <var-decl name='core__karst_raycast_batch' type-id='0fb1de66' mangled-name='core__karst_raycast_batch' visibility='default' elf-symbol-id='core__karst_raycast_batch'/>
    <var-decl name='core__karst_sweep_capsule' type-id='f778a6ce' mangled-name='core__karst_sweep_capsule' visibility='default' elf-symbol-id='core__karst_sweep_capsule'/>
    <var-decl name='core__karst_sweep_capsule_batch' type-id='2526c612' mangled-name='core__karst_sweep_capsule_batch' visibility='default' elf-symbol-id='core__karst_sweep_capsule_batch'/>
    <var-decl name='core__karst_sweep_sphere' type-id='3007ce0f' mangled-name='core__karst_sweep_sphere' visibility='default' elf-symbol-id='core__karst_sweep_sphere'/>
    <var-decl name='core__karst_sweep_sphere_batch' type-id='fb77e750' mangled-name='core__karst_sweep_sphere_batch' visibility='default' elf-symbol-id='core__karst_sweep_sphere_batch'/>
    <var-decl name='core__karst_instance_desc_init' type-id='76794904' mangled-name='core__karst_instance_desc_init' visibility='default' elf-symbol-id='core__karst_instance_desc_init'/>
    <var-decl name='core__karst_scatter_find_instance' type-id='0a887e34' mangled-name='core__karst_scatter_find_instance' visibility='default' elf-symbol-id='core__karst_scatter_find_instance'/>
    <var-decl name='core__karst_scatter_place' type-id='93e968bc' mangled-name='core__karst_scatter_place' visibility='default' elf-symbol-id='core__karst_scatter_place'/>
    <var-decl name='core__karst_scatter_remove' type-id='d89764d1' mangled-name='core__karst_scatter_remove' visibility='default' elf-symbol-id='core__karst_scatter_remove'/>
    <var-decl name='core__karst_scatter_restore' type-id='d89764d1' mangled-name='core__karst_scatter_restore' visibility='default' elf-symbol-id='core__karst_scatter_restore'/>
    <var-decl name='core__karst_scatter_desc_init' type-id='76794904' mangled-name='core__karst_scatter_desc_init' visibility='default' elf-symbol-id='core__karst_scatter_desc_init'/>
    <var-decl name='core__karst_scatter_entry_init' type-id='76794904' mangled-name='core__karst_scatter_entry_init' visibility='default' elf-symbol-id='core__karst_scatter_entry_init'/>
    <var-decl name='core__karst_scatter_entry_use_mesh' type-id='e5929392' mangled-name='core__karst_scatter_entry_use_mesh' visibility='default' elf-symbol-id='core__karst_scatter_entry_use_mesh'/>
    <var-decl name='core__karst_scatter_default_footprint' type-id='78fec466' mangled-name='core__karst_scatter_default_footprint' visibility='default' elf-symbol-id='core__karst_scatter_default_footprint'/>
    <var-decl name='core__karst_instance_axes' type-id='60e12b7b' mangled-name='core__karst_instance_axes' visibility='default' elf-symbol-id='core__karst_instance_axes'/>
    <var-decl name='core__karst_scatter_changed_tiles' type-id='79a0fe02' mangled-name='core__karst_scatter_changed_tiles' visibility='default' elf-symbol-id='core__karst_scatter_changed_tiles'/>
    <var-decl name='core__karst_scatter_query' type-id='35bc8732' mangled-name='core__karst_scatter_query' visibility='default' elf-symbol-id='core__karst_scatter_query'/>
    <var-decl name='core__karst_scatter_read_tile' type-id='d52ed379' mangled-name='core__karst_scatter_read_tile' visibility='default' elf-symbol-id='core__karst_scatter_read_tile'/>
    <var-decl name='core__karst_scatter_visit' type-id='4db2dd56' mangled-name='core__karst_scatter_visit' visibility='default' elf-symbol-id='core__karst_scatter_visit'/>
    <var-decl name='core__karst_scatter_visit_placed' type-id='4db2dd56' mangled-name='core__karst_scatter_visit_placed' visibility='default' elf-symbol-id='core__karst_scatter_visit_placed'/>
    <var-decl name='core__karst_scatter_create' type-id='9d44102c' mangled-name='core__karst_scatter_create' visibility='default' elf-symbol-id='core__karst_scatter_create'/>
    <var-decl name='core__karst_scatter_destroy' type-id='5d874ade' mangled-name='core__karst_scatter_destroy' visibility='default' elf-symbol-id='core__karst_scatter_destroy'/>
    <var-decl name='core__karst_scatter_find_entry' type-id='19bc2615' mangled-name='core__karst_scatter_find_entry' visibility='default' elf-symbol-id='core__karst_scatter_find_entry'/>
    <var-decl name='core__karst_scatter_get_info' type-id='6143ad1f' mangled-name='core__karst_scatter_get_info' visibility='default' elf-symbol-id='core__karst_scatter_get_info'/>
    <var-decl name='core__karst_scatter_memory' type-id='c51be3fb' mangled-name='core__karst_scatter_memory' visibility='default' elf-symbol-id='core__karst_scatter_memory'/>
    <var-decl name='core__karst_scatter_update' type-id='b767deaf' mangled-name='core__karst_scatter_update' visibility='default' elf-symbol-id='core__karst_scatter_update'/>
    <var-decl name='core__karst_erode' type-id='1a1457b8' mangled-name='core__karst_erode' visibility='default' elf-symbol-id='core__karst_erode'/>
    <var-decl name='core__karst_terrain_changes' type-id='e904028c' mangled-name='core__karst_terrain_changes' visibility='default' elf-symbol-id='core__karst_terrain_changes'/>
    <var-decl name='core__karst_terrain_on_change' type-id='cab8e685' mangled-name='core__karst_terrain_on_change' visibility='default' elf-symbol-id='core__karst_terrain_on_change'/>
    <var-decl name='core__karst_point_to_local' type-id='7c962140' mangled-name='core__karst_point_to_local' visibility='default' elf-symbol-id='core__karst_point_to_local'/>
    <var-decl name='core__karst_point_to_sample' type-id='32ca2c06' mangled-name='core__karst_point_to_sample' visibility='default' elf-symbol-id='core__karst_point_to_sample'/>
    <var-decl name='core__karst_point_to_world' type-id='7c962140' mangled-name='core__karst_point_to_world' visibility='default' elf-symbol-id='core__karst_point_to_world'/>
    <var-decl name='core__karst_sample_to_world' type-id='9d499851' mangled-name='core__karst_sample_to_world' visibility='default' elf-symbol-id='core__karst_sample_to_world'/>
    <var-decl name='core__karst_terrain_set_transform' type-id='ec2dc193' mangled-name='core__karst_terrain_set_transform' visibility='default' elf-symbol-id='core__karst_terrain_set_transform'/>
    <var-decl name='core__karst_terrain_create' type-id='a7a3b81c' mangled-name='core__karst_terrain_create' visibility='default' elf-symbol-id='core__karst_terrain_create'/>
    <var-decl name='core__karst_terrain_desc_init' type-id='76794904' mangled-name='core__karst_terrain_desc_init' visibility='default' elf-symbol-id='core__karst_terrain_desc_init'/>
    <var-decl name='core__karst_terrain_extract' type-id='83821e89' mangled-name='core__karst_terrain_extract' visibility='default' elf-symbol-id='core__karst_terrain_extract'/>
    <var-decl name='core__karst_terrain_extract_level' type-id='a48eb50c' mangled-name='core__karst_terrain_extract_level' visibility='default' elf-symbol-id='core__karst_terrain_extract_level'/>
    <var-decl name='core__karst_terrain_hash' type-id='62284412' mangled-name='core__karst_terrain_hash' visibility='default' elf-symbol-id='core__karst_terrain_hash'/>
    <var-decl name='core__karst_terrain_hash_region' type-id='46b37078' mangled-name='core__karst_terrain_hash_region' visibility='default' elf-symbol-id='core__karst_terrain_hash_region'/>
    <var-decl name='core__karst_layer_find' type-id='046a1506' mangled-name='core__karst_layer_find' visibility='default' elf-symbol-id='core__karst_layer_find'/>
    <var-decl name='core__karst_layer_name' type-id='8fb82b8d' mangled-name='core__karst_layer_name' visibility='default' elf-symbol-id='core__karst_layer_name'/>
    <var-decl name='core__karst_terrain_destroy' type-id='da6b41e7' mangled-name='core__karst_terrain_destroy' visibility='default' elf-symbol-id='core__karst_terrain_destroy'/>
    <var-decl name='core__karst_terrain_get_info' type-id='c335b60b' mangled-name='core__karst_terrain_get_info' visibility='default' elf-symbol-id='core__karst_terrain_get_info'/>
    <var-decl name='core__karst_terrain_memory' type-id='62284412' mangled-name='core__karst_terrain_memory' visibility='default' elf-symbol-id='core__karst_terrain_memory'/>
    <var-decl name='core__karst_terrain_get_world' type-id='f33e6e84' mangled-name='core__karst_terrain_get_world' visibility='default' elf-symbol-id='core__karst_terrain_get_world'/>
    <var-decl name='core__karst_world_close' type-id='147d608c' mangled-name='core__karst_world_close' visibility='default' elf-symbol-id='core__karst_world_close'/>
    <var-decl name='core__karst_world_desc_init' type-id='76794904' mangled-name='core__karst_world_desc_init' visibility='default' elf-symbol-id='core__karst_world_desc_init'/>
    <var-decl name='core__karst_world_get_info' type-id='2a034605' mangled-name='core__karst_world_get_info' visibility='default' elf-symbol-id='core__karst_world_get_info'/>
    <var-decl name='core__karst_world_get_terrain' type-id='abb833a0' mangled-name='core__karst_world_get_terrain' visibility='default' elf-symbol-id='core__karst_world_get_terrain'/>
    <var-decl name='core__karst_world_open' type-id='31e5b776' mangled-name='core__karst_world_open' visibility='default' elf-symbol-id='core__karst_world_open'/>
    <var-decl name='core__karst_volume_desc_init' type-id='76794904' mangled-name='core__karst_volume_desc_init' visibility='default' elf-symbol-id='core__karst_volume_desc_init'/>
    <var-decl name='core__karst_water_mesh_create' type-id='b21f9028' mangled-name='core__karst_water_mesh_create' visibility='default' elf-symbol-id='core__karst_water_mesh_create'/>
    <var-decl name='core__karst_water_mesh_desc_init' type-id='76794904' mangled-name='core__karst_water_mesh_desc_init' visibility='default' elf-symbol-id='core__karst_water_mesh_desc_init'/>
    <var-decl name='core__karst_water_mesh_destroy' type-id='eeefb511' mangled-name='core__karst_water_mesh_destroy' visibility='default' elf-symbol-id='core__karst_water_mesh_destroy'/>
    <var-decl name='core__karst_has_inland_water' type-id='1175f7e2' mangled-name='core__karst_has_inland_water' visibility='default' elf-symbol-id='core__karst_has_inland_water'/>
    <var-decl name='core__karst_read_water' type-id='6dce6e55' mangled-name='core__karst_read_water' visibility='default' elf-symbol-id='core__karst_read_water'/>
    <var-decl name='core__karst_terrain_get_sea_level' type-id='2372789d' mangled-name='core__karst_terrain_get_sea_level' visibility='default' elf-symbol-id='core__karst_terrain_get_sea_level'/>
    <var-decl name='core__karst_terrain_set_sea_level' type-id='f715b73a' mangled-name='core__karst_terrain_set_sea_level' visibility='default' elf-symbol-id='core__karst_terrain_set_sea_level'/>
    <var-decl name='core__karst_under_water' type-id='40438021' mangled-name='core__karst_under_water' visibility='default' elf-symbol-id='core__karst_under_water'/>
    <var-decl name='core__karst_water_at' type-id='f3842c61' mangled-name='core__karst_water_at' visibility='default' elf-symbol-id='core__karst_water_at'/>
    <var-decl name='core__karst_water_at_batch' type-id='a2c23f3c' mangled-name='core__karst_water_at_batch' visibility='default' elf-symbol-id='core__karst_water_at_batch'/>
    <var-decl name='core__karst_water_at_point' type-id='972af408' mangled-name='core__karst_water_at_point' visibility='default' elf-symbol-id='core__karst_water_at_point'/>
    <var-decl name='core__karst_water_distance_at' type-id='60eff565' mangled-name='core__karst_water_distance_at' visibility='default' elf-symbol-id='core__karst_water_distance_at'/>
    <var-decl name='core__karst_raycast_water' type-id='e7e54393' mangled-name='core__karst_raycast_water' visibility='default' elf-symbol-id='core__karst_raycast_water'/>
    <var-decl name='wgsl__karst_material_check_shaders' type-id='8ed65c28' mangled-name='wgsl__karst_material_check_shaders' visibility='default' elf-symbol-id='wgsl__karst_material_check_shaders'/>
    <var-decl name='wgsl__karst_shader_create' type-id='2564d227' mangled-name='wgsl__karst_shader_create' visibility='default' elf-symbol-id='wgsl__karst_shader_create'/>
    <var-decl name='wgsl__karst_shader_destroy' type-id='33f71a6d' mangled-name='wgsl__karst_shader_destroy' visibility='default' elf-symbol-id='wgsl__karst_shader_destroy'/>
    <var-decl name='wgsl__karst_shader_get_form' type-id='0e6fab99' mangled-name='wgsl__karst_shader_get_form' visibility='default' elf-symbol-id='wgsl__karst_shader_get_form'/>
    <var-decl name='wgsl__karst_shader_get_texture' type-id='362ce800' mangled-name='wgsl__karst_shader_get_texture' visibility='default' elf-symbol-id='wgsl__karst_shader_get_texture'/>
    <var-decl name='wgsl__karst_shader_get_uniform' type-id='4ed07def' mangled-name='wgsl__karst_shader_get_uniform' visibility='default' elf-symbol-id='wgsl__karst_shader_get_uniform'/>
    <var-decl name='wgsl__karst_shader_includes_terrain' type-id='9fe3fe40' mangled-name='wgsl__karst_shader_includes_terrain' visibility='default' elf-symbol-id='wgsl__karst_shader_includes_terrain'/>
    <var-decl name='wgsl__karst_wgsl_check' type-id='2b4ff387' mangled-name='wgsl__karst_wgsl_check' visibility='default' elf-symbol-id='wgsl__karst_wgsl_check'/>
    <var-decl name='wgsl__karst_wgsl_check_syntax' type-id='e541064c' mangled-name='wgsl__karst_wgsl_check_syntax' visibility='default' elf-symbol-id='wgsl__karst_wgsl_check_syntax'/>
    <var-decl name='files__karst_cache_close' type-id='6e316a6a' mangled-name='files__karst_cache_close' visibility='default' elf-symbol-id='files__karst_cache_close'/>
    <var-decl name='files__karst_cache_open' type-id='7952e361' mangled-name='files__karst_cache_open' visibility='default' elf-symbol-id='files__karst_cache_open'/>
    <var-decl name='files__karst_bytes_release' type-id='f0c1baa0' mangled-name='files__karst_bytes_release' visibility='default' elf-symbol-id='files__karst_bytes_release'/>
    <var-decl name='files__karst_file_read' type-id='abe4426c' mangled-name='files__karst_file_read' visibility='default' elf-symbol-id='files__karst_file_read'/>
    <var-decl name='files__karst_file_write' type-id='61a2458b' mangled-name='files__karst_file_write' visibility='default' elf-symbol-id='files__karst_file_write'/>
    <var-decl name='files__karst_folder_create' type-id='4ae6ab40' mangled-name='files__karst_folder_create' visibility='default' elf-symbol-id='files__karst_folder_create'/>
    <var-decl name='files__karst_output_commit' type-id='a786daca' mangled-name='files__karst_output_commit' visibility='default' elf-symbol-id='files__karst_output_commit'/>
    <var-decl name='files__karst_output_discard' type-id='14c5c1c1' mangled-name='files__karst_output_discard' visibility='default' elf-symbol-id='files__karst_output_discard'/>
    <var-decl name='files__karst_output_finish' type-id='a786daca' mangled-name='files__karst_output_finish' visibility='default' elf-symbol-id='files__karst_output_finish'/>
    <var-decl name='files__karst_output_open' type-id='9bb5c4e0' mangled-name='files__karst_output_open' visibility='default' elf-symbol-id='files__karst_output_open'/>
    <var-decl name='files__karst_output_temporary_path' type-id='7d579491' mangled-name='files__karst_output_temporary_path' visibility='default' elf-symbol-id='files__karst_output_temporary_path'/>
    <var-decl name='files__karst_output_write' type-id='995dcc1a' mangled-name='files__karst_output_write' visibility='default' elf-symbol-id='files__karst_output_write'/>
    <var-decl name='files__karst_export' type-id='0d4a6c9d' mangled-name='files__karst_export' visibility='default' elf-symbol-id='files__karst_export'/>
    <var-decl name='files__karst_export_check' type-id='2e37b7ee' mangled-name='files__karst_export_check' visibility='default' elf-symbol-id='files__karst_export_check'/>
    <var-decl name='files__karst_export_desc_init' type-id='76794904' mangled-name='files__karst_export_desc_init' visibility='default' elf-symbol-id='files__karst_export_desc_init'/>
    <var-decl name='files__karst_heightmap_convert' type-id='0e2fa728' mangled-name='files__karst_heightmap_convert' visibility='default' elf-symbol-id='files__karst_heightmap_convert'/>
    <var-decl name='files__karst_image_decode' type-id='2a21f25b' mangled-name='files__karst_image_decode' visibility='default' elf-symbol-id='files__karst_image_decode'/>
    <var-decl name='files__karst_image_format_of' type-id='45a58bb0' mangled-name='files__karst_image_format_of' visibility='default' elf-symbol-id='files__karst_image_format_of'/>
    <var-decl name='files__karst_image_load' type-id='1d5253f2' mangled-name='files__karst_image_load' visibility='default' elf-symbol-id='files__karst_image_load'/>
    <var-decl name='files__karst_image_release' type-id='df69996a' mangled-name='files__karst_image_release' visibility='default' elf-symbol-id='files__karst_image_release'/>
    <var-decl name='files__karst_png_encode' type-id='9618b6c7' mangled-name='files__karst_png_encode' visibility='default' elf-symbol-id='files__karst_png_encode'/>
    <var-decl name='files__karst_png_save' type-id='f0f5e301' mangled-name='files__karst_png_save' visibility='default' elf-symbol-id='files__karst_png_save'/>
    <var-decl name='files__karst_json_parse' type-id='60de9e45' mangled-name='files__karst_json_parse' visibility='default' elf-symbol-id='files__karst_json_parse'/>
    <var-decl name='files__karst_json_release' type-id='833df1a3' mangled-name='files__karst_json_release' visibility='default' elf-symbol-id='files__karst_json_release'/>
    <var-decl name='files__karst_document_load' type-id='feb9cfed' mangled-name='files__karst_document_load' visibility='default' elf-symbol-id='files__karst_document_load'/>
    <var-decl name='files__karst_document_load_text' type-id='07825376' mangled-name='files__karst_document_load_text' visibility='default' elf-symbol-id='files__karst_document_load_text'/>
    <var-decl name='files__karst_document_uses_file' type-id='728d3ceb' mangled-name='files__karst_document_uses_file' visibility='default' elf-symbol-id='files__karst_document_uses_file'/>
    <var-decl name='files__karst_load_options_init' type-id='76794904' mangled-name='files__karst_load_options_init' visibility='default' elf-symbol-id='files__karst_load_options_init'/>
    <var-decl name='files__karst_terrain_load' type-id='7a725337' mangled-name='files__karst_terrain_load' visibility='default' elf-symbol-id='files__karst_terrain_load'/>
    <var-decl name='files__karst_sculpt_save' type-id='9a58de19' mangled-name='files__karst_sculpt_save' visibility='default' elf-symbol-id='files__karst_sculpt_save'/>
    <var-decl name='files__karst_model_decode' type-id='6869512b' mangled-name='files__karst_model_decode' visibility='default' elf-symbol-id='files__karst_model_decode'/>
    <var-decl name='files__karst_model_load' type-id='7598c660' mangled-name='files__karst_model_load' visibility='default' elf-symbol-id='files__karst_model_load'/>
    <var-decl name='files__karst_preset_document' type-id='a8791f00' mangled-name='files__karst_preset_document' visibility='default' elf-symbol-id='files__karst_preset_document'/>
    <var-decl name='files__karst_preset_name' type-id='8f576f9b' mangled-name='files__karst_preset_name' visibility='default' elf-symbol-id='files__karst_preset_name'/>
    <var-decl name='files__karst_preset_write' type-id='d37b9fda' mangled-name='files__karst_preset_write' visibility='default' elf-symbol-id='files__karst_preset_write'/>
    <var-decl name='files__karst_save_hand_over' type-id='5095747d' mangled-name='files__karst_save_hand_over' visibility='default' elf-symbol-id='files__karst_save_hand_over'/>
    <var-decl name='files__karst_save_open' type-id='5f3b4957' mangled-name='files__karst_save_open' visibility='default' elf-symbol-id='files__karst_save_open'/>
    <var-decl name='files__karst_texture_generate' type-id='ceb28457' mangled-name='files__karst_texture_generate' visibility='default' elf-symbol-id='files__karst_texture_generate'/>
    <var-decl name='files__karst_texture_name' type-id='8f576f9b' mangled-name='files__karst_texture_name' visibility='default' elf-symbol-id='files__karst_texture_name'/>
    <var-decl name='files__karst_texture_set_release' type-id='b8ecaec7' mangled-name='files__karst_texture_set_release' visibility='default' elf-symbol-id='files__karst_texture_set_release'/>
    <var-decl name='files__karst_bake' type-id='fe433244' mangled-name='files__karst_bake' visibility='default' elf-symbol-id='files__karst_bake'/>
    <var-decl name='files__karst_bake_desc_init' type-id='76794904' mangled-name='files__karst_bake_desc_init' visibility='default' elf-symbol-id='files__karst_bake_desc_init'/>
    <var-decl name='files__karst_bake_result_init' type-id='76794904' mangled-name='files__karst_bake_result_init' visibility='default' elf-symbol-id='files__karst_bake_result_init'/>
    <var-decl name='files__karst_path_is_world' type-id='af3b614d' mangled-name='files__karst_path_is_world' visibility='default' elf-symbol-id='files__karst_path_is_world'/>
    <var-decl name='files__karst_world_load' type-id='aa6018af' mangled-name='files__karst_world_load' visibility='default' elf-symbol-id='files__karst_world_load'/>
    <var-decl name='files__karst_world_load_document' type-id='f4ddb3c0' mangled-name='files__karst_world_load_document' visibility='default' elf-symbol-id='files__karst_world_load_document'/>
    <var-decl name='files__karst_world_load_with_document' type-id='720a846c' mangled-name='files__karst_world_load_with_document' visibility='default' elf-symbol-id='files__karst_world_load_with_document'/>
    <var-decl name='geo__karst_geotiff_write' type-id='c8bb1b73' mangled-name='geo__karst_geotiff_write' visibility='default' elf-symbol-id='geo__karst_geotiff_write'/>
    <var-decl name='geo__karst_import_desc_init' type-id='76794904' mangled-name='geo__karst_import_desc_init' visibility='default' elf-symbol-id='geo__karst_import_desc_init'/>
    <var-decl name='geo__karst_import_result_init' type-id='76794904' mangled-name='geo__karst_import_result_init' visibility='default' elf-symbol-id='geo__karst_import_result_init'/>
    <var-decl name='geo__karst_import_terrain' type-id='9b00e7e8' mangled-name='geo__karst_import_terrain' visibility='default' elf-symbol-id='geo__karst_import_terrain'/>
    <var-decl name='geo__karst_import_paths' type-id='34423968' mangled-name='geo__karst_import_paths' visibility='default' elf-symbol-id='geo__karst_import_paths'/>
    <var-decl name='geo__karst_import_paths_desc_init' type-id='76794904' mangled-name='geo__karst_import_paths_desc_init' visibility='default' elf-symbol-id='geo__karst_import_paths_desc_init'/>
    <var-decl name='geo__karst_import_paths_result_init' type-id='76794904' mangled-name='geo__karst_import_paths_result_init' visibility='default' elf-symbol-id='geo__karst_import_paths_result_init'/>
    <var-decl name='render__karst_frame_desc_init' type-id='76794904' mangled-name='render__karst_frame_desc_init' visibility='default' elf-symbol-id='render__karst_frame_desc_init'/>
    <var-decl name='render__karst_renderer_draw' type-id='4349c876' mangled-name='render__karst_renderer_draw' visibility='default' elf-symbol-id='render__karst_renderer_draw'/>
    <var-decl name='render__karst_target_init' type-id='76794904' mangled-name='render__karst_target_init' visibility='default' elf-symbol-id='render__karst_target_init'/>
    <var-decl name='render__karst_camera_direction' type-id='1c687f54' mangled-name='render__karst_camera_direction' visibility='default' elf-symbol-id='render__karst_camera_direction'/>
    <var-decl name='render__karst_camera_focus' type-id='e6e862c6' mangled-name='render__karst_camera_focus' visibility='default' elf-symbol-id='render__karst_camera_focus'/>
    <var-decl name='render__karst_camera_init' type-id='76794904' mangled-name='render__karst_camera_init' visibility='default' elf-symbol-id='render__karst_camera_init'/>
    <var-decl name='render__karst_camera_matrix' type-id='09935035' mangled-name='render__karst_camera_matrix' visibility='default' elf-symbol-id='render__karst_camera_matrix'/>
    <var-decl name='render__karst_camera_frame' type-id='d60022aa' mangled-name='render__karst_camera_frame' visibility='default' elf-symbol-id='render__karst_camera_frame'/>
    <var-decl name='render__karst_pass_name' type-id='88bfe95d' mangled-name='render__karst_pass_name' visibility='default' elf-symbol-id='render__karst_pass_name'/>
    <var-decl name='render__karst_renderer_set_scatter' type-id='0f7883ab' mangled-name='render__karst_renderer_set_scatter' visibility='default' elf-symbol-id='render__karst_renderer_set_scatter'/>
    <var-decl name='render__karst_light_init' type-id='76794904' mangled-name='render__karst_light_init' visibility='default' elf-symbol-id='render__karst_light_init'/>
    <var-decl name='render__karst_renderer_set_sun' type-id='c411b770' mangled-name='render__karst_renderer_set_sun' visibility='default' elf-symbol-id='render__karst_renderer_set_sun'/>
    <var-decl name='render__karst_renderer_read_color' type-id='01b0622f' mangled-name='render__karst_renderer_read_color' visibility='default' elf-symbol-id='render__karst_renderer_read_color'/>
    <var-decl name='render__karst_renderer_read_depth' type-id='8a8c9474' mangled-name='render__karst_renderer_read_depth' visibility='default' elf-symbol-id='render__karst_renderer_read_depth'/>
    <var-decl name='render__karst_renderer_wait' type-id='08049fb8' mangled-name='render__karst_renderer_wait' visibility='default' elf-symbol-id='render__karst_renderer_wait'/>
    <var-decl name='render__karst_renderer_create' type-id='79a94c02' mangled-name='render__karst_renderer_create' visibility='default' elf-symbol-id='render__karst_renderer_create'/>
    <var-decl name='render__karst_renderer_desc_init' type-id='76794904' mangled-name='render__karst_renderer_desc_init' visibility='default' elf-symbol-id='render__karst_renderer_desc_init'/>
    <var-decl name='render__karst_renderer_destroy' type-id='36a5a8b7' mangled-name='render__karst_renderer_destroy' visibility='default' elf-symbol-id='render__karst_renderer_destroy'/>
    <var-decl name='render__karst_renderer_get_gpu' type-id='cb494b96' mangled-name='render__karst_renderer_get_gpu' visibility='default' elf-symbol-id='render__karst_renderer_get_gpu'/>
    <var-decl name='render__karst_renderer_get_stats' type-id='1e54f485' mangled-name='render__karst_renderer_get_stats' visibility='default' elf-symbol-id='render__karst_renderer_get_stats'/>
    <var-decl name='render__karst_renderer_lose_device' type-id='36a5a8b7' mangled-name='render__karst_renderer_lose_device' visibility='default' elf-symbol-id='render__karst_renderer_lose_device'/>
    <var-decl name='render__karst_renderer_set_document' type-id='e70d080c' mangled-name='render__karst_renderer_set_document' visibility='default' elf-symbol-id='render__karst_renderer_set_document'/>
    <var-decl name='render__karst_renderer_set_environment' type-id='40f69104' mangled-name='render__karst_renderer_set_environment' visibility='default' elf-symbol-id='render__karst_renderer_set_environment'/>
    <var-decl name='render__karst_renderer_set_material' type-id='1075d2ec' mangled-name='render__karst_renderer_set_material' visibility='default' elf-symbol-id='render__karst_renderer_set_material'/>
    <var-decl name='render__karst_renderer_set_scene' type-id='15c9a29e' mangled-name='render__karst_renderer_set_scene' visibility='default' elf-symbol-id='render__karst_renderer_set_scene'/>
    <var-decl name='render__karst_renderer_set_texture' type-id='48510cf2' mangled-name='render__karst_renderer_set_texture' visibility='default' elf-symbol-id='render__karst_renderer_set_texture'/>
    <var-decl name='render__karst_renderer_set_uniform' type-id='82f33a63' mangled-name='render__karst_renderer_set_uniform' visibility='default' elf-symbol-id='render__karst_renderer_set_uniform'/>
    <var-decl name='render__karst_renderer_acquire' type-id='439882b5' mangled-name='render__karst_renderer_acquire' visibility='default' elf-symbol-id='render__karst_renderer_acquire'/>
    <var-decl name='render__karst_renderer_present' type-id='08049fb8' mangled-name='render__karst_renderer_present' visibility='default' elf-symbol-id='render__karst_renderer_present'/>
    <var-decl name='pipeline__karst_project_build' type-id='25285e31' mangled-name='pipeline__karst_project_build' visibility='default' elf-symbol-id='pipeline__karst_project_build'/>
    <var-decl name='pipeline__karst_manifest_close' type-id='6a261241' mangled-name='pipeline__karst_manifest_close' visibility='default' elf-symbol-id='pipeline__karst_manifest_close'/>
    <var-decl name='pipeline__karst_manifest_desc_init' type-id='76794904' mangled-name='pipeline__karst_manifest_desc_init' visibility='default' elf-symbol-id='pipeline__karst_manifest_desc_init'/>
    <var-decl name='pipeline__karst_manifest_open' type-id='9116378e' mangled-name='pipeline__karst_manifest_open' visibility='default' elf-symbol-id='pipeline__karst_manifest_open'/>
    <var-decl name='pipeline__karst_manifest_path' type-id='dfc3d510' mangled-name='pipeline__karst_manifest_path' visibility='default' elf-symbol-id='pipeline__karst_manifest_path'/>
    <var-decl name='pipeline__karst_manifest_read' type-id='1c01a1e9' mangled-name='pipeline__karst_manifest_read' visibility='default' elf-symbol-id='pipeline__karst_manifest_read'/>
    <var-decl name='pipeline__karst_dev_close' type-id='d96214b9' mangled-name='pipeline__karst_dev_close' visibility='default' elf-symbol-id='pipeline__karst_dev_close'/>
    <var-decl name='pipeline__karst_dev_desc_init' type-id='76794904' mangled-name='pipeline__karst_dev_desc_init' visibility='default' elf-symbol-id='pipeline__karst_dev_desc_init'/>
    <var-decl name='pipeline__karst_dev_get_project' type-id='675863d8' mangled-name='pipeline__karst_dev_get_project' visibility='default' elf-symbol-id='pipeline__karst_dev_get_project'/>
    <var-decl name='pipeline__karst_dev_open' type-id='1ed972e0' mangled-name='pipeline__karst_dev_open' visibility='default' elf-symbol-id='pipeline__karst_dev_open'/>
    <var-decl name='pipeline__karst_dev_port' type-id='8cce6d2c' mangled-name='pipeline__karst_dev_port' visibility='default' elf-symbol-id='pipeline__karst_dev_port'/>
    <var-decl name='pipeline__karst_dev_settle' type-id='d69d3378' mangled-name='pipeline__karst_dev_settle' visibility='default' elf-symbol-id='pipeline__karst_dev_settle'/>
    <var-decl name='pipeline__karst_dev_update' type-id='5e0d2222' mangled-name='pipeline__karst_dev_update' visibility='default' elf-symbol-id='pipeline__karst_dev_update'/>
    <var-decl name='pipeline__karst_project_desc_init' type-id='76794904' mangled-name='pipeline__karst_project_desc_init' visibility='default' elf-symbol-id='pipeline__karst_project_desc_init'/>
    <var-decl name='pipeline__karst_project_close' type-id='cd4aa317' mangled-name='pipeline__karst_project_close' visibility='default' elf-symbol-id='pipeline__karst_project_close'/>
    <var-decl name='pipeline__karst_project_get_info' type-id='a9612b9b' mangled-name='pipeline__karst_project_get_info' visibility='default' elf-symbol-id='pipeline__karst_project_get_info'/>
    <var-decl name='pipeline__karst_project_get_problem' type-id='6c1570b2' mangled-name='pipeline__karst_project_get_problem' visibility='default' elf-symbol-id='pipeline__karst_project_get_problem'/>
    <var-decl name='pipeline__karst_project_open' type-id='538bfa24' mangled-name='pipeline__karst_project_open' visibility='default' elf-symbol-id='pipeline__karst_project_open'/>
    <var-decl name='pipeline__karst_project_write_json' type-id='47b7d910' mangled-name='pipeline__karst_project_write_json' visibility='default' elf-symbol-id='pipeline__karst_project_write_json'/>
    <var-decl name='pipeline__karst_watcher_add_file' type-id='c7671054' mangled-name='pipeline__karst_watcher_add_file' visibility='default' elf-symbol-id='pipeline__karst_watcher_add_file'/>
    <var-decl name='pipeline__karst_watcher_add_tree' type-id='c7671054' mangled-name='pipeline__karst_watcher_add_tree' visibility='default' elf-symbol-id='pipeline__karst_watcher_add_tree'/>
    <var-decl name='pipeline__karst_watcher_changed' type-id='fbea7c42' mangled-name='pipeline__karst_watcher_changed' visibility='default' elf-symbol-id='pipeline__karst_watcher_changed'/>
    <var-decl name='pipeline__karst_watcher_clear' type-id='4d115250' mangled-name='pipeline__karst_watcher_clear' visibility='default' elf-symbol-id='pipeline__karst_watcher_clear'/>
    <var-decl name='pipeline__karst_watcher_create' type-id='d3041134' mangled-name='pipeline__karst_watcher_create' visibility='default' elf-symbol-id='pipeline__karst_watcher_create'/>
    <var-decl name='pipeline__karst_watcher_destroy' type-id='4d115250' mangled-name='pipeline__karst_watcher_destroy' visibility='default' elf-symbol-id='pipeline__karst_watcher_destroy'/>
    <var-decl name='pipeline__karst_watcher_flush' type-id='c002cbd4' mangled-name='pipeline__karst_watcher_flush' visibility='default' elf-symbol-id='pipeline__karst_watcher_flush'/>
    <var-decl name='pipeline__karst_watcher_poll' type-id='6949a98e' mangled-name='pipeline__karst_watcher_poll' visibility='default' elf-symbol-id='pipeline__karst_watcher_poll'/>
    <var-decl name='type__karst_vec2' type-id='8904902f' mangled-name='type__karst_vec2' visibility='default' elf-symbol-id='type__karst_vec2'/>
    <var-decl name='type__karst_vec3' type-id='67021c12' mangled-name='type__karst_vec3' visibility='default' elf-symbol-id='type__karst_vec3'/>
    <var-decl name='type__karst_box' type-id='08a3105a' mangled-name='type__karst_box' visibility='default' elf-symbol-id='type__karst_box'/>
    <var-decl name='type__karst_range' type-id='91e733a6' mangled-name='type__karst_range' visibility='default' elf-symbol-id='type__karst_range'/>
    <var-decl name='type__karst_region' type-id='3391ffc3' mangled-name='type__karst_region' visibility='default' elf-symbol-id='type__karst_region'/>
    <var-decl name='type__karst_convention' type-id='62336812' mangled-name='type__karst_convention' visibility='default' elf-symbol-id='type__karst_convention'/>
    <var-decl name='type__karst_detail_desc' type-id='8aea7568' mangled-name='type__karst_detail_desc' visibility='default' elf-symbol-id='type__karst_detail_desc'/>
    <var-decl name='type__karst_status' type-id='f34e71dd' mangled-name='type__karst_status' visibility='default' elf-symbol-id='type__karst_status'/>
    <var-decl name='type__karst_error' type-id='efb4b5c3' mangled-name='type__karst_error' visibility='default' elf-symbol-id='type__karst_error'/>
    <var-decl name='type__karst_cache_key' type-id='4acd1907' mangled-name='type__karst_cache_key' visibility='default' elf-symbol-id='type__karst_cache_key'/>
    <var-decl name='type__karst_cache' type-id='4b1318b7' mangled-name='type__karst_cache' visibility='default' elf-symbol-id='type__karst_cache'/>
    <var-decl name='type__karst_host' type-id='37e9f395' mangled-name='type__karst_host' visibility='default' elf-symbol-id='type__karst_host'/>
    <var-decl name='type__karst_noise_type' type-id='4ff28136' mangled-name='type__karst_noise_type' visibility='default' elf-symbol-id='type__karst_noise_type'/>
    <var-decl name='type__karst_island' type-id='cbe0ddb0' mangled-name='type__karst_island' visibility='default' elf-symbol-id='type__karst_island'/>
    <var-decl name='type__karst_canyons' type-id='ff49ffce' mangled-name='type__karst_canyons' visibility='default' elf-symbol-id='type__karst_canyons'/>
    <var-decl name='type__karst_dunes' type-id='8ea035e0' mangled-name='type__karst_dunes' visibility='default' elf-symbol-id='type__karst_dunes'/>
    <var-decl name='type__karst_noise_desc' type-id='d4e1b051' mangled-name='type__karst_noise_desc' visibility='default' elf-symbol-id='type__karst_noise_desc'/>
    <var-decl name='type__karst_grid' type-id='7846c337' mangled-name='type__karst_grid' visibility='default' elf-symbol-id='type__karst_grid'/>
    <var-decl name='type__karst_erosion_desc' type-id='fff43762' mangled-name='type__karst_erosion_desc' visibility='default' elf-symbol-id='type__karst_erosion_desc'/>
    <var-decl name='type__karst_pixel_type' type-id='da72dd00' mangled-name='type__karst_pixel_type' visibility='default' elf-symbol-id='type__karst_pixel_type'/>
    <var-decl name='type__karst_image' type-id='d113e866' mangled-name='type__karst_image' visibility='default' elf-symbol-id='type__karst_image'/>
    <var-decl name='type__karst_band' type-id='7c5ad23a' mangled-name='type__karst_band' visibility='default' elf-symbol-id='type__karst_band'/>
    <var-decl name='type__karst_rule_desc' type-id='1d474d67' mangled-name='type__karst_rule_desc' visibility='default' elf-symbol-id='type__karst_rule_desc'/>
    <var-decl name='type__karst_surface' type-id='398d1afc' mangled-name='type__karst_surface' visibility='default' elf-symbol-id='type__karst_surface'/>
    <var-decl name='type__karst_chunking' type-id='17fe1e06' mangled-name='type__karst_chunking' visibility='default' elf-symbol-id='type__karst_chunking'/>
    <var-decl name='type__karst_terrain_desc' type-id='5844f7ea' mangled-name='type__karst_terrain_desc' visibility='default' elf-symbol-id='type__karst_terrain_desc'/>
    <var-decl name='type__karst_transform' type-id='48b113fd' mangled-name='type__karst_transform' visibility='default' elf-symbol-id='type__karst_transform'/>
    <var-decl name='type__karst_terrain_info' type-id='bf7049d1' mangled-name='type__karst_terrain_info' visibility='default' elf-symbol-id='type__karst_terrain_info'/>
    <var-decl name='type__karst_mesh' type-id='a1bb3e74' mangled-name='type__karst_mesh' visibility='default' elf-symbol-id='type__karst_mesh'/>
    <var-decl name='type__karst_adaptive_desc' type-id='a16bcfe7' mangled-name='type__karst_adaptive_desc' visibility='default' elf-symbol-id='type__karst_adaptive_desc'/>
    <var-decl name='type__karst_bake_desc' type-id='db84e744' mangled-name='type__karst_bake_desc' visibility='default' elf-symbol-id='type__karst_bake_desc'/>
    <var-decl name='type__karst_bake_result' type-id='af967038' mangled-name='type__karst_bake_result' visibility='default' elf-symbol-id='type__karst_bake_result'/>
    <var-decl name='type__karst_brush_mode' type-id='275ac361' mangled-name='type__karst_brush_mode' visibility='default' elf-symbol-id='type__karst_brush_mode'/>
    <var-decl name='type__karst_brush_pattern' type-id='f9e1d2ee' mangled-name='type__karst_brush_pattern' visibility='default' elf-symbol-id='type__karst_brush_pattern'/>
    <var-decl name='type__karst_brush_noise' type-id='d90f8e9a' mangled-name='type__karst_brush_noise' visibility='default' elf-symbol-id='type__karst_brush_noise'/>
    <var-decl name='type__karst_brush_paint' type-id='fce9c3c4' mangled-name='type__karst_brush_paint' visibility='default' elf-symbol-id='type__karst_brush_paint'/>
    <var-decl name='type__karst_path_point' type-id='aee21ce5' mangled-name='type__karst_path_point' visibility='default' elf-symbol-id='type__karst_path_point'/>
    <var-decl name='type__karst_path_curve' type-id='e14de63e' mangled-name='type__karst_path_curve' visibility='default' elf-symbol-id='type__karst_path_curve'/>
    <var-decl name='type__karst_follow_ground' type-id='e41f216a' mangled-name='type__karst_follow_ground' visibility='default' elf-symbol-id='type__karst_follow_ground'/>
    <var-decl name='type__karst_path_follow' type-id='692ddd02' mangled-name='type__karst_path_follow' visibility='default' elf-symbol-id='type__karst_path_follow'/>
    <var-decl name='type__karst_stamp_blend' type-id='8199ae84' mangled-name='type__karst_stamp_blend' visibility='default' elf-symbol-id='type__karst_stamp_blend'/>
    <var-decl name='type__karst_brush_stamp' type-id='abe6e101' mangled-name='type__karst_brush_stamp' visibility='default' elf-symbol-id='type__karst_brush_stamp'/>
    <var-decl name='type__karst_brush_desc' type-id='13b548d3' mangled-name='type__karst_brush_desc' visibility='default' elf-symbol-id='type__karst_brush_desc'/>
    <var-decl name='type__karst_collider_desc' type-id='caa05271' mangled-name='type__karst_collider_desc' visibility='default' elf-symbol-id='type__karst_collider_desc'/>
    <var-decl name='type__karst_physics_engine' type-id='321f62f3' mangled-name='type__karst_physics_engine' visibility='default' elf-symbol-id='type__karst_physics_engine'/>
    <var-decl name='type__karst_physx_sample' type-id='b43865aa' mangled-name='type__karst_physx_sample' visibility='default' elf-symbol-id='type__karst_physx_sample'/>
    <var-decl name='type__karst_collider_field' type-id='7b4da702' mangled-name='type__karst_collider_field' visibility='default' elf-symbol-id='type__karst_collider_field'/>
    <var-decl name='type__karst_collider' type-id='50e1227f' mangled-name='type__karst_collider' visibility='default' elf-symbol-id='type__karst_collider'/>
    <var-decl name='type__karst_heightfield' type-id='4103059e' mangled-name='type__karst_heightfield' visibility='default' elf-symbol-id='type__karst_heightfield'/>
    <var-decl name='type__karst_cave_vertex' type-id='55dd771d' mangled-name='type__karst_cave_vertex' visibility='default' elf-symbol-id='type__karst_cave_vertex'/>
    <var-decl name='type__karst_cave_block' type-id='69f67732' mangled-name='type__karst_cave_block' visibility='default' elf-symbol-id='type__karst_cave_block'/>
    <var-decl name='type__karst_change' type-id='7fc6c567' mangled-name='type__karst_change' visibility='default' elf-symbol-id='type__karst_change'/>
    <var-decl name='type__karst_model_vertex' type-id='23dc66ff' mangled-name='type__karst_model_vertex' visibility='default' elf-symbol-id='type__karst_model_vertex'/>
    <var-decl name='type__karst_model_part' type-id='c553a432' mangled-name='type__karst_model_part' visibility='default' elf-symbol-id='type__karst_model_part'/>
    <var-decl name='type__karst_wrap' type-id='5e5bdeeb' mangled-name='type__karst_wrap' visibility='default' elf-symbol-id='type__karst_wrap'/>
    <var-decl name='type__karst_model_sampler' type-id='15ab6f87' mangled-name='type__karst_model_sampler' visibility='default' elf-symbol-id='type__karst_model_sampler'/>
    <var-decl name='type__karst_model' type-id='39c1a70e' mangled-name='type__karst_model' visibility='default' elf-symbol-id='type__karst_model'/>
    <var-decl name='type__karst_tool' type-id='68a4d4b5' mangled-name='type__karst_tool' visibility='default' elf-symbol-id='type__karst_tool'/>
    <var-decl name='type__karst_dab_desc' type-id='b1100ca0' mangled-name='type__karst_dab_desc' visibility='default' elf-symbol-id='type__karst_dab_desc'/>
    <var-decl name='type__karst_wind' type-id='01928c7d' mangled-name='type__karst_wind' visibility='default' elf-symbol-id='type__karst_wind'/>
    <var-decl name='type__karst_instance_desc' type-id='58da0536' mangled-name='type__karst_instance_desc' visibility='default' elf-symbol-id='type__karst_instance_desc'/>
    <var-decl name='type__karst_collider_kind' type-id='b22b7a48' mangled-name='type__karst_collider_kind' visibility='default' elf-symbol-id='type__karst_collider_kind'/>
    <var-decl name='type__karst_scatter_entry' type-id='400ee162' mangled-name='type__karst_scatter_entry' visibility='default' elf-symbol-id='type__karst_scatter_entry'/>
    <var-decl name='type__karst_scatter_desc' type-id='50d42df9' mangled-name='type__karst_scatter_desc' visibility='default' elf-symbol-id='type__karst_scatter_desc'/>
    <var-decl name='type__karst_scatter_info' type-id='729f50ca' mangled-name='type__karst_scatter_info' visibility='default' elf-symbol-id='type__karst_scatter_info'/>
    <var-decl name='type__karst_instance' type-id='4635c30e' mangled-name='type__karst_instance' visibility='default' elf-symbol-id='type__karst_instance'/>
    <var-decl name='type__karst_packed_instance' type-id='e9076853' mangled-name='type__karst_packed_instance' visibility='default' elf-symbol-id='type__karst_packed_instance'/>
    <var-decl name='type__karst_ray' type-id='b2968df5' mangled-name='type__karst_ray' visibility='default' elf-symbol-id='type__karst_ray'/>
    <var-decl name='type__karst_hit' type-id='617bde6a' mangled-name='type__karst_hit' visibility='default' elf-symbol-id='type__karst_hit'/>
    <var-decl name='type__karst_capsule' type-id='39bd17d4' mangled-name='type__karst_capsule' visibility='default' elf-symbol-id='type__karst_capsule'/>
    <var-decl name='type__karst_object' type-id='1eb50846' mangled-name='type__karst_object' visibility='default' elf-symbol-id='type__karst_object'/>
    <var-decl name='type__karst_shape_kind' type-id='554ff0b7' mangled-name='type__karst_shape_kind' visibility='default' elf-symbol-id='type__karst_shape_kind'/>
    <var-decl name='type__karst_object_shape' type-id='993baf94' mangled-name='type__karst_object_shape' visibility='default' elf-symbol-id='type__karst_object_shape'/>
    <var-decl name='type__karst_object_collider' type-id='435497a5' mangled-name='type__karst_object_collider' visibility='default' elf-symbol-id='type__karst_object_collider'/>
    <var-decl name='type__karst_character' type-id='70742088' mangled-name='type__karst_character' visibility='default' elf-symbol-id='type__karst_character'/>
    <var-decl name='type__karst_chunk' type-id='6d52821e' mangled-name='type__karst_chunk' visibility='default' elf-symbol-id='type__karst_chunk'/>
    <var-decl name='type__karst_chunk_size' type-id='e84bd2aa' mangled-name='type__karst_chunk_size' visibility='default' elf-symbol-id='type__karst_chunk_size'/>
    <var-decl name='type__karst_chunk_buffers' type-id='eaefe96e' mangled-name='type__karst_chunk_buffers' visibility='default' elf-symbol-id='type__karst_chunk_buffers'/>
    <var-decl name='type__karst_environment_desc' type-id='3160f51a' mangled-name='type__karst_environment_desc' visibility='default' elf-symbol-id='type__karst_environment_desc'/>
    <var-decl name='type__karst_json_type' type-id='15c5de10' mangled-name='type__karst_json_type' visibility='default' elf-symbol-id='type__karst_json_type'/>
    <var-decl name='type__karst_json' type-id='57764ed1' mangled-name='type__karst_json' visibility='default' elf-symbol-id='type__karst_json'/>
    <var-decl name='type__karst_json_extras' type-id='34b9dac1' mangled-name='type__karst_json_extras' visibility='default' elf-symbol-id='type__karst_json_extras'/>
    <var-decl name='type__karst_layer_desc' type-id='8f7e704a' mangled-name='type__karst_layer_desc' visibility='default' elf-symbol-id='type__karst_layer_desc'/>
    <var-decl name='type__karst_color_map_mode' type-id='849a8cf3' mangled-name='type__karst_color_map_mode' visibility='default' elf-symbol-id='type__karst_color_map_mode'/>
    <var-decl name='type__karst_color_map_desc' type-id='062650f9' mangled-name='type__karst_color_map_desc' visibility='default' elf-symbol-id='type__karst_color_map_desc'/>
    <var-decl name='type__karst_wgsl_source' type-id='37948324' mangled-name='type__karst_wgsl_source' visibility='default' elf-symbol-id='type__karst_wgsl_source'/>
    <var-decl name='type__karst_uniform_value' type-id='cd383947' mangled-name='type__karst_uniform_value' visibility='default' elf-symbol-id='type__karst_uniform_value'/>
    <var-decl name='type__karst_texture_value' type-id='2ecf5da2' mangled-name='type__karst_texture_value' visibility='default' elf-symbol-id='type__karst_texture_value'/>
    <var-decl name='type__karst_material_desc' type-id='b177e2b0' mangled-name='type__karst_material_desc' visibility='default' elf-symbol-id='type__karst_material_desc'/>
    <var-decl name='type__karst_world_desc' type-id='26d5a7db' mangled-name='type__karst_world_desc' visibility='default' elf-symbol-id='type__karst_world_desc'/>
    <var-decl name='type__karst_world_info' type-id='762af2c0' mangled-name='type__karst_world_info' visibility='default' elf-symbol-id='type__karst_world_info'/>
    <var-decl name='type__karst_focus' type-id='0e4d912d' mangled-name='type__karst_focus' visibility='default' elf-symbol-id='type__karst_focus'/>
    <var-decl name='type__karst_tile_request' type-id='37e65829' mangled-name='type__karst_tile_request' visibility='default' elf-symbol-id='type__karst_tile_request'/>
    <var-decl name='type__karst_document_source' type-id='d8156a5c' mangled-name='type__karst_document_source' visibility='default' elf-symbol-id='type__karst_document_source'/>
    <var-decl name='type__karst_georeference' type-id='a5640a81' mangled-name='type__karst_georeference' visibility='default' elf-symbol-id='type__karst_georeference'/>
    <var-decl name='type__karst_document_format' type-id='c28e586a' mangled-name='type__karst_document_format' visibility='default' elf-symbol-id='type__karst_document_format'/>
    <var-decl name='type__karst_document_info' type-id='1018aa6f' mangled-name='type__karst_document_info' visibility='default' elf-symbol-id='type__karst_document_info'/>
    <var-decl name='type__karst_file_role' type-id='31d7b95c' mangled-name='type__karst_file_role' visibility='default' elf-symbol-id='type__karst_file_role'/>
    <var-decl name='type__karst_document_file' type-id='d69e6e8d' mangled-name='type__karst_document_file' visibility='default' elf-symbol-id='type__karst_document_file'/>
    <var-decl name='type__karst_ownership' type-id='53b1b2a2' mangled-name='type__karst_ownership' visibility='default' elf-symbol-id='type__karst_ownership'/>
    <var-decl name='type__karst_record_store' type-id='a4a45afe' mangled-name='type__karst_record_store' visibility='default' elf-symbol-id='type__karst_record_store'/>
    <var-decl name='type__karst_bytes' type-id='d3856d04' mangled-name='type__karst_bytes' visibility='default' elf-symbol-id='type__karst_bytes'/>
    <var-decl name='type__karst_load_options' type-id='657bfcb0' mangled-name='type__karst_load_options' visibility='default' elf-symbol-id='type__karst_load_options'/>
    <var-decl name='type__karst_save_mode' type-id='05f9aaf2' mangled-name='type__karst_save_mode' visibility='default' elf-symbol-id='type__karst_save_mode'/>
    <var-decl name='type__karst_image_format' type-id='c13dd098' mangled-name='type__karst_image_format' visibility='default' elf-symbol-id='type__karst_image_format'/>
    <var-decl name='type__karst_project_desc' type-id='d857bbb6' mangled-name='type__karst_project_desc' visibility='default' elf-symbol-id='type__karst_project_desc'/>
    <var-decl name='type__karst_project_info' type-id='73fd4c65' mangled-name='type__karst_project_info' visibility='default' elf-symbol-id='type__karst_project_info'/>
    <var-decl name='type__karst_severity' type-id='7a41337a' mangled-name='type__karst_severity' visibility='default' elf-symbol-id='type__karst_severity'/>
    <var-decl name='type__karst_problem' type-id='fc17ff48' mangled-name='type__karst_problem' visibility='default' elf-symbol-id='type__karst_problem'/>
    <var-decl name='type__karst_project_json' type-id='16737733' mangled-name='type__karst_project_json' visibility='default' elf-symbol-id='type__karst_project_json'/>
    <var-decl name='type__karst_dev_desc' type-id='cebc2758' mangled-name='type__karst_dev_desc' visibility='default' elf-symbol-id='type__karst_dev_desc'/>
    <var-decl name='type__karst_export_content' type-id='d5d056c3' mangled-name='type__karst_export_content' visibility='default' elf-symbol-id='type__karst_export_content'/>
    <var-decl name='type__karst_engine' type-id='c490e105' mangled-name='type__karst_engine' visibility='default' elf-symbol-id='type__karst_engine'/>
    <var-decl name='type__karst_export_scatter' type-id='0a8b991e' mangled-name='type__karst_export_scatter' visibility='default' elf-symbol-id='type__karst_export_scatter'/>
    <var-decl name='type__karst_export_desc' type-id='a312006b' mangled-name='type__karst_export_desc' visibility='default' elf-symbol-id='type__karst_export_desc'/>
    <var-decl name='type__karst_renderer_desc' type-id='d9078bba' mangled-name='type__karst_renderer_desc' visibility='default' elf-symbol-id='type__karst_renderer_desc'/>
    <var-decl name='type__karst_gpu_info' type-id='3bbbfa86' mangled-name='type__karst_gpu_info' visibility='default' elf-symbol-id='type__karst_gpu_info'/>
    <var-decl name='type__karst_camera' type-id='07804d7a' mangled-name='type__karst_camera' visibility='default' elf-symbol-id='type__karst_camera'/>
    <var-decl name='type__karst_target' type-id='57336754' mangled-name='type__karst_target' visibility='default' elf-symbol-id='type__karst_target'/>
    <var-decl name='type__karst_view' type-id='b9ebddd4' mangled-name='type__karst_view' visibility='default' elf-symbol-id='type__karst_view'/>
    <var-decl name='type__karst_light' type-id='297a6675' mangled-name='type__karst_light' visibility='default' elf-symbol-id='type__karst_light'/>
    <var-decl name='type__karst_frame_desc' type-id='01b3d21e' mangled-name='type__karst_frame_desc' visibility='default' elf-symbol-id='type__karst_frame_desc'/>
    <var-decl name='type__karst_pass' type-id='c1b6c2d4' mangled-name='type__karst_pass' visibility='default' elf-symbol-id='type__karst_pass'/>
    <var-decl name='type__karst_render_stats' type-id='6fd029c3' mangled-name='type__karst_render_stats' visibility='default' elf-symbol-id='type__karst_render_stats'/>
    <var-decl name='type__karst_glfw_surface' type-id='fa011563' mangled-name='type__karst_glfw_surface' visibility='default' elf-symbol-id='type__karst_glfw_surface'/>
    <var-decl name='type__karst_height_encoding' type-id='99eb6b5a' mangled-name='type__karst_height_encoding' visibility='default' elf-symbol-id='type__karst_height_encoding'/>
    <var-decl name='type__karst_byte_order' type-id='dfa251d8' mangled-name='type__karst_byte_order' visibility='default' elf-symbol-id='type__karst_byte_order'/>
    <var-decl name='type__karst_import_desc' type-id='4a501e10' mangled-name='type__karst_import_desc' visibility='default' elf-symbol-id='type__karst_import_desc'/>
    <var-decl name='type__karst_import_result' type-id='0a899174' mangled-name='type__karst_import_result' visibility='default' elf-symbol-id='type__karst_import_result'/>
    <var-decl name='type__karst_paths_kind' type-id='9746b5be' mangled-name='type__karst_paths_kind' visibility='default' elf-symbol-id='type__karst_paths_kind'/>
    <var-decl name='type__karst_import_paths_desc' type-id='9fd81463' mangled-name='type__karst_import_paths_desc' visibility='default' elf-symbol-id='type__karst_import_paths_desc'/>
    <var-decl name='type__karst_import_paths_result' type-id='501e962b' mangled-name='type__karst_import_paths_result' visibility='default' elf-symbol-id='type__karst_import_paths_result'/>
    <var-decl name='type__karst_chunk_camera' type-id='f652e264' mangled-name='type__karst_chunk_camera' visibility='default' elf-symbol-id='type__karst_chunk_camera'/>
    <var-decl name='type__karst_chunk_list' type-id='ce797179' mangled-name='type__karst_chunk_list' visibility='default' elf-symbol-id='type__karst_chunk_list'/>
    <var-decl name='type__karst_physics_desc' type-id='3b2a6c8e' mangled-name='type__karst_physics_desc' visibility='default' elf-symbol-id='type__karst_physics_desc'/>
    <var-decl name='type__karst_physics_shape' type-id='fd9452f4' mangled-name='type__karst_physics_shape' visibility='default' elf-symbol-id='type__karst_physics_shape'/>
    <var-decl name='type__karst_physics_changes' type-id='da4aa410' mangled-name='type__karst_physics_changes' visibility='default' elf-symbol-id='type__karst_physics_changes'/>
    <var-decl name='type__karst_volume_desc' type-id='b8df9527' mangled-name='type__karst_volume_desc' visibility='default' elf-symbol-id='type__karst_volume_desc'/>
    <var-decl name='type__karst_lake_desc' type-id='f3cb2e4e' mangled-name='type__karst_lake_desc' visibility='default' elf-symbol-id='type__karst_lake_desc'/>
    <var-decl name='type__karst_water_desc' type-id='44195b98' mangled-name='type__karst_water_desc' visibility='default' elf-symbol-id='type__karst_water_desc'/>
    <var-decl name='type__karst_water_kind' type-id='08f578f5' mangled-name='type__karst_water_kind' visibility='default' elf-symbol-id='type__karst_water_kind'/>
    <var-decl name='type__karst_water' type-id='1750d128' mangled-name='type__karst_water' visibility='default' elf-symbol-id='type__karst_water'/>
    <var-decl name='type__karst_water_sample' type-id='de2a381d' mangled-name='type__karst_water_sample' visibility='default' elf-symbol-id='type__karst_water_sample'/>
    <var-decl name='type__karst_water_mesh_desc' type-id='b21204b0' mangled-name='type__karst_water_mesh_desc' visibility='default' elf-symbol-id='type__karst_water_mesh_desc'/>
    <var-decl name='type__karst_water_vertex' type-id='15d2c8f9' mangled-name='type__karst_water_vertex' visibility='default' elf-symbol-id='type__karst_water_vertex'/>
    <var-decl name='type__karst_water_mesh' type-id='2b5bb440' mangled-name='type__karst_water_mesh' visibility='default' elf-symbol-id='type__karst_water_mesh'/>
    <var-decl name='type__karst_manifest_desc' type-id='6fc99b44' mangled-name='type__karst_manifest_desc' visibility='default' elf-symbol-id='type__karst_manifest_desc'/>
    <var-decl name='type__karst_texture_set' type-id='8fa5d475' mangled-name='type__karst_texture_set' visibility='default' elf-symbol-id='type__karst_texture_set'/>
    <var-decl name='type__karst_shader_form' type-id='e5e64691' mangled-name='type__karst_shader_form' visibility='default' elf-symbol-id='type__karst_shader_form'/>
    <var-decl name='type__karst_uniform_type' type-id='6dd33424' mangled-name='type__karst_uniform_type' visibility='default' elf-symbol-id='type__karst_uniform_type'/>
    <var-decl name='type__karst_shader_uniform' type-id='9138de85' mangled-name='type__karst_shader_uniform' visibility='default' elf-symbol-id='type__karst_shader_uniform'/>
    <var-decl name='type__karst_texture_default' type-id='2a868f0e' mangled-name='type__karst_texture_default' visibility='default' elf-symbol-id='type__karst_texture_default'/>
    <var-decl name='type__karst_shader_texture' type-id='0275ccd8' mangled-name='type__karst_shader_texture' visibility='default' elf-symbol-id='type__karst_shader_texture'/>
    <function-type size-in-bits='64' id='e0e37a39'>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='0b42b4f7'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='8e609f97'>
      <parameter type-id='337e1358'/>
      <parameter type-id='2aee1265'/>
      <parameter type-id='2aee1265'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='3e831bea'>
      <parameter type-id='337e1358'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='409a8531'/>
      <parameter type-id='617bde6a'/>
      <parameter type-id='1eb50846'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='38529e9a'>
      <parameter type-id='337e1358'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='617bde6a'/>
      <parameter type-id='1eb50846'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='1b7a135e'>
      <parameter type-id='0d51d46f'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c640beba'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='4635c30e'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='3b93e57e'>
      <parameter type-id='f6f0715f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='bfd499e0'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='953b92f5'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2aee1265'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='a886d696'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2aee1265'/>
      <parameter type-id='2aee1265'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='eb185df6'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2aee1265'/>
      <parameter type-id='1750d128'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='958ef30c'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='409a8531'/>
      <parameter type-id='617bde6a'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='a3d5e9e3'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='617bde6a'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='a92dfd14'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='617bde6a'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='522083cf'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='617bde6a'/>
      <parameter type-id='1750d128'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='40e3181e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='ff676255'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='1750d128'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='b0e75ea2'>
      <parameter type-id='a7569840'/>
      <parameter type-id='b89b89c3'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='a2f43343'>
      <parameter type-id='a7569840'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='29ee10d2'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='ca3356e2'>
      <parameter type-id='a7569840'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='fa4e7ce7'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c4018417'>
      <parameter type-id='a7569840'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='90d6d4f4'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='37e65829'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='1c48eba8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='f71e9231'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9873fb86'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='30556b51'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e1337370'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='4769f156'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='43633351'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='2fa85918'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='9c492145'>
      <parameter type-id='b15bba07'/>
      <return type-id='b89b89c3'/>
    </function-type>
    <function-type size-in-bits='64' id='8365c95b'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='b89b89c3'/>
    </function-type>
    <function-type size-in-bits='64' id='9ac29bd4'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='af3df083'/>
      <return type-id='bbd6d20d'/>
    </function-type>
    <function-type size-in-bits='64' id='5697eccc'>
      <parameter type-id='15c208fd'/>
      <parameter type-id='b15bba07'/>
      <parameter type-id='8f92235e'/>
      <return type-id='20dc5cda'/>
    </function-type>
    <function-type size-in-bits='64' id='2f886c22'>
      <parameter type-id='0c274019'/>
      <return type-id='46f62bee'/>
    </function-type>
    <function-type size-in-bits='64' id='f4054fea'>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='f1879276'/>
    </function-type>
    <function-type size-in-bits='64' id='5b8317ab'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <return type-id='a2e45d23'/>
    </function-type>
    <function-type size-in-bits='64' id='933a6ac5'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='29ee10d2'/>
      <return type-id='a2e45d23'/>
    </function-type>
    <function-type size-in-bits='64' id='583b3d28'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='39c6c808'/>
      <return type-id='23fdb972'/>
    </function-type>
    <function-type size-in-bits='64' id='a98afe9c'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='29ee10d2'/>
    </function-type>
    <function-type size-in-bits='64' id='31b4ceaa'>
      <parameter type-id='15c208fd'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='2aee1265'/>
    </function-type>
    <function-type size-in-bits='64' id='e2ae319e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2aee1265'/>
      <return type-id='2aee1265'/>
    </function-type>
    <function-type size-in-bits='64' id='7f37f8c5'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='2aee1265'/>
    </function-type>
    <function-type size-in-bits='64' id='966808ff'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='2aee1265'/>
    </function-type>
    <function-type size-in-bits='64' id='403dbc71'>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='a628e3e6'>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='6f6edc1e'>
      <parameter type-id='29de882e'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='e5a867b6'>
      <parameter type-id='91016ddf'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='53963fa9'>
      <parameter type-id='337e1358'/>
      <parameter type-id='f14ed8b5'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='bd4cbbe5'>
      <parameter type-id='2c200f1f'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='a73c6449'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='f477cd40'>
      <parameter type-id='f54608b4'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='53511369'>
      <parameter type-id='77873a27'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='47e1f19f'>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='860d84df'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='c0893966'/>
      <return type-id='95d73315'/>
    </function-type>
    <function-type size-in-bits='64' id='967a4133'>
      <parameter type-id='eff01a35'/>
      <return type-id='40333a92'/>
    </function-type>
    <function-type size-in-bits='64' id='5c11127f'>
      <parameter type-id='9e2c9763'/>
      <return type-id='e1337370'/>
    </function-type>
    <function-type size-in-bits='64' id='065d3fad'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='8f92235e'/>
      <return type-id='e1337370'/>
    </function-type>
    <function-type size-in-bits='64' id='63a7881d'>
      <parameter type-id='9e2c9763'/>
      <return type-id='9fcc1d6e'/>
    </function-type>
    <function-type size-in-bits='64' id='4229c10c'>
      <parameter type-id='abb9cfd5'/>
      <return type-id='e1e82229'/>
    </function-type>
    <function-type size-in-bits='64' id='9a6dfb17'>
      <parameter type-id='6b9b43fe'/>
      <parameter type-id='80f4b756'/>
      <return type-id='6b9b43fe'/>
    </function-type>
    <function-type size-in-bits='64' id='2b3cc3f9'>
      <parameter type-id='337e1358'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='0f80ba93'/>
    </function-type>
    <function-type size-in-bits='64' id='8df35bd8'>
      <parameter type-id='92767467'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='0d5f99a5'/>
    </function-type>
    <function-type size-in-bits='64' id='13083617'>
      <parameter type-id='92767467'/>
      <return type-id='9ef3750a'/>
    </function-type>
    <function-type size-in-bits='64' id='d1cba879'>
      <parameter type-id='abb9cfd5'/>
      <return type-id='a6db1878'/>
    </function-type>
    <function-type size-in-bits='64' id='1539afae'>
      <parameter type-id='337e1358'/>
      <return type-id='6c771afa'/>
    </function-type>
    <function-type size-in-bits='64' id='2b29e95b'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='8f92235e'/>
      <return type-id='a40df819'/>
    </function-type>
    <function-type size-in-bits='64' id='e95ba91e'>
      <parameter type-id='f6f0715f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='5ef4c713'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c22553'>
      <parameter type-id='f6f0715f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='4a9320e6'/>
    </function-type>
    <function-type size-in-bits='64' id='8b0174e7'>
      <parameter type-id='b15bba07'/>
      <return type-id='2df262ea'/>
    </function-type>
    <function-type size-in-bits='64' id='7b768361'>
      <parameter type-id='a7569840'/>
      <return type-id='eb93f263'/>
    </function-type>
    <function-type size-in-bits='64' id='3797e97c'>
      <parameter type-id='80f4b756'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='dc66db70'>
      <parameter type-id='337e1358'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='516d4379'>
      <parameter type-id='b15bba07'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='7bc4c83a'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2aee1265'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='88cd8e31'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='5cfeb8b6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='25b7d29f'/>
    </function-type>
    <function-type size-in-bits='64' id='df6db025'>
      <parameter type-id='f6f0715f'/>
      <return type-id='d0552326'/>
    </function-type>
    <function-type size-in-bits='64' id='e1ed7be8'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='bce5364e'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='90421557'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='b120afd4'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7bb2cf2f'/>
      <parameter type-id='04cca3ea'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='1a6515ee'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='0fda1dac'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='1edb3076'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='a45e9232'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='f14e3395'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a5f4e953'/>
      <parameter type-id='6589d62a'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='ec2a1c15'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a5f4e953'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='9a33c611'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7bb2cf2f'/>
      <parameter type-id='04cca3ea'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='d533c3cb'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7bb2cf2f'/>
      <parameter type-id='cf55eb78'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='68ba235a'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7369b0b0'/>
      <parameter type-id='7bb2cf2f'/>
      <parameter type-id='f8a8c819'/>
      <parameter type-id='04cca3ea'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='bec62913'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7369b0b0'/>
      <parameter type-id='f8a8c819'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='806d957e'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e02493ba'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='d3856d04'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='3f237ded'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='cc0fbf27'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='6b22b220'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='d113e866'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0fc8fd29'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='aa3e5521'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='d3f0e280'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='0fda1dac'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='24dd806b'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='8fa5d475'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='54cce03f'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='b2ce92aa'>
      <parameter type-id='8139694d'/>
      <parameter type-id='af967038'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='cd10af26'>
      <parameter type-id='47d8ea17'/>
      <parameter type-id='70e7f566'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='7ec6f3c0'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='7369b0b0'/>
      <parameter type-id='f8a8c819'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a7e89b1d'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0d7f0df4'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='cf55eb78'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='98dc7cc8'>
      <parameter type-id='2b9d0049'/>
      <parameter type-id='04cca3ea'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='3aee8a4e'>
      <parameter type-id='987bf901'/>
      <parameter type-id='46f62bee'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='619422a4'>
      <parameter type-id='c03b929a'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0a3699a2'>
      <parameter type-id='14eb040e'/>
      <parameter type-id='befad835'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='5b3a4bfb'>
      <parameter type-id='a5f4e953'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='d3856d04'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='8b76eaf6'>
      <parameter type-id='f279bd95'/>
      <parameter type-id='0a899174'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e749ffd6'>
      <parameter type-id='67eb795e'/>
      <parameter type-id='501e962b'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='4c2357cc'>
      <parameter type-id='150dd091'/>
      <parameter type-id='fbe968ba'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a19d6bde'>
      <parameter type-id='72d7b405'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='abf50cbf'>
      <parameter type-id='0fd3e31b'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='7f94d6cb'>
      <parameter type-id='2f326566'/>
      <parameter type-id='46f62bee'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='d4dd3a83'>
      <parameter type-id='337e1358'/>
      <parameter type-id='6cba52b4'/>
      <parameter type-id='435497a5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='9f226622'>
      <parameter type-id='a9676339'/>
      <parameter type-id='f459802c'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='8da1d218'>
      <parameter type-id='3b66e077'/>
      <parameter type-id='f56044c8'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='fb231372'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='b0b17182'/>
      <parameter type-id='2a881c05'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='00859c23'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a110bb9d'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='b0b17182'/>
      <parameter type-id='2a881c05'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='b517a028'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='af3df083'/>
      <parameter type-id='7b8b95c7'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0a6152b7'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='f1399abd'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='60e12b12'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='09ae84ff'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='845a70b6'/>
      <parameter type-id='f7c32dfa'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='5b6b67e7'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6cba52b4'/>
      <parameter type-id='0bc1fa5c'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='29b6c065'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6cba52b4'/>
      <parameter type-id='f7c32dfa'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a65f3d90'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2efd6b01'/>
      <parameter type-id='42ac2524'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='6305a602'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='02636b02'/>
      <parameter type-id='27b55577'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='57ddf586'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='b48c70cd'/>
      <parameter type-id='ab5d02de'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='c2d874f9'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='5e070b82'/>
      <parameter type-id='6cba52b4'/>
      <parameter type-id='a7690bcf'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='acff12e0'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='5d3757ac'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='ce332dca'>
      <parameter type-id='0c274019'/>
      <parameter type-id='cf55eb78'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='adcdac4a'>
      <parameter type-id='c8d682d1'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0c2fe8cb'>
      <parameter type-id='c8d682d1'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='7f1dbe62'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='4f5467eb'>
      <parameter type-id='c8d682d1'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='5e43c3ee'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='6f56c9b6'>
      <parameter type-id='a7569840'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7bb2cf2f'/>
      <parameter type-id='04cca3ea'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='8dcafd84'>
      <parameter type-id='7369b0b0'/>
      <parameter type-id='f8a8c819'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='9d20ae70'>
      <parameter type-id='70742088'/>
      <parameter type-id='b15bba07'/>
      <parameter type-id='337e1358'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='f5bd2280'>
      <parameter type-id='2c9bc50e'/>
      <parameter type-id='a31da1ab'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='c2606fae'>
      <parameter type-id='a1c8ace8'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a6734510'>
      <parameter type-id='a1c8ace8'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='9b6035aa'>
      <parameter type-id='98096684'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a5f4e953'/>
      <parameter type-id='8a807723'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='aa8cdf62'>
      <parameter type-id='98096684'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='0fd3e31b'/>
      <parameter type-id='8a807723'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='b7f4a9f4'>
      <parameter type-id='98096684'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8a807723'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0307b5ba'>
      <parameter type-id='98096684'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8a807723'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='76ed09a2'>
      <parameter type-id='2a881c05'/>
      <parameter type-id='b0b17182'/>
      <parameter type-id='886e4fbf'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0a7cb8ac'>
      <parameter type-id='2a881c05'/>
      <parameter type-id='b0b17182'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e9bcd08e'>
      <parameter type-id='bc9b3d91'/>
      <parameter type-id='f14ed8b5'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='f2af7a8d'>
      <parameter type-id='bc9b3d91'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='00859c23'/>
      <parameter type-id='1eb50846'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='18552709'>
      <parameter type-id='bc9b3d91'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='1d99a368'>
      <parameter type-id='148fcc6c'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='caaa3178'>
      <parameter type-id='148fcc6c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='5cc018ef'>
      <parameter type-id='2e080ce6'/>
      <parameter type-id='9ab2e520'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='48eb7eb1'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e6dccca5'>
      <parameter type-id='ef0c4a8e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='3352a1de'>
      <parameter type-id='ef0c4a8e'/>
      <parameter type-id='551a284a'/>
      <parameter type-id='d3856d04'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a5fe6a84'>
      <parameter type-id='756ec532'/>
      <parameter type-id='15c208fd'/>
      <parameter type-id='5510c247'/>
      <parameter type-id='8b2872f9'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0975ead2'>
      <parameter type-id='756ec532'/>
      <parameter type-id='69d1aded'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='26bf591a'>
      <parameter type-id='756ec532'/>
      <parameter type-id='72d7b405'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='752edabf'>
      <parameter type-id='756ec532'/>
      <parameter type-id='02636b02'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='249565ca'>
      <parameter type-id='756ec532'/>
      <parameter type-id='b15bba07'/>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='2455f3ec'>
      <parameter type-id='756ec532'/>
      <parameter type-id='b15bba07'/>
      <parameter type-id='72d7b405'/>
      <parameter type-id='69d1aded'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='def787e0'>
      <parameter type-id='756ec532'/>
      <parameter type-id='20cde013'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='3d8cb05f'>
      <parameter type-id='756ec532'/>
      <parameter type-id='c08b3c62'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='c95d932e'>
      <parameter type-id='756ec532'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='fbde2982'>
      <parameter type-id='756ec532'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e47dd196'>
      <parameter type-id='756ec532'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='7873b6f1'>
      <parameter type-id='756ec532'/>
      <parameter type-id='57336754'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='957a95c3'>
      <parameter type-id='756ec532'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e036ea3b'>
      <parameter type-id='ed025b27'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0a1fa671'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='bc47ccdc'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='f83ae194'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='9f7200cf'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e1e2ee92'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='cf55eb78'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='675cae1b'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e3d12f87'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='1ca5287b'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='67b53c0f'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='95d73315'/>
      <parameter type-id='5db88797'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e3ec52e6'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='886e4fbf'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='63444181'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='c03b929a'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='7a4997ac'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='88fd129d'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='8bf44b97'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='02636b02'/>
      <parameter type-id='a3622d61'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='c156e2ef'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='19c7f2fc'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='62f6ee68'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='ec56943d'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='3391ffc3'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='cf55eb78'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='577f15a1'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='b0b17182'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='485fbfa2'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='9f7200cf'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='a11885d9'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='c0893966'/>
      <parameter type-id='2aee1265'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='c1c05579'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='c0893966'/>
      <parameter type-id='95d73315'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='b728abce'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='c0893966'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='2a919278'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='cb0f13ea'>
      <parameter type-id='fc9afc3d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='1a6ddb35'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='51566c16'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='de2f2110'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='9ab2e520'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='749369d5'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='617bde6a'/>
      <parameter type-id='d8e6b335'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='0fffdec9'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='274fc0b4'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='23445dfd'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='e5f40989'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='259d5314'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='5ee2ecad'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d3856d04'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='7f83c209'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='59f78b0f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='0fda1dac'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='d5bb5930'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='cfa7c01f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='14eb040e'/>
      <parameter type-id='d113e866'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='642caca4'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='6f35cf36'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='456118c1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='a3bdb4d8'/>
    </function-type>
    <function-type size-in-bits='64' id='dbb069b9'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='80f4b756'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='e58086a4'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='80f4b756'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='ac5aac2e'>
      <parameter type-id='a1c8ace8'/>
      <return type-id='ef0c4a8e'/>
    </function-type>
    <function-type size-in-bits='64' id='4a6be506'>
      <parameter type-id='a7569840'/>
      <return type-id='b0b17182'/>
    </function-type>
    <function-type size-in-bits='64' id='f78a8df2'>
      <parameter type-id='b15bba07'/>
      <return type-id='7f93cb09'/>
    </function-type>
    <function-type size-in-bits='64' id='796bdf4c'>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='3af13e82'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='7988bf48'>
      <parameter type-id='eff01a35'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='80ec8f88'>
      <parameter type-id='7153bc3d'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='52ef063a'>
      <parameter type-id='3c0a3335'/>
      <return type-id='149c6638'/>
    </function-type>
    <function-type size-in-bits='64' id='8c18e195'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='d6577f2d'>
      <parameter type-id='90f2784c'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='47267481'>
      <parameter type-id='337e1358'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='b1bf362e'>
      <parameter type-id='337e1358'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='617bde6a'/>
      <parameter type-id='1eb50846'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='f1a45db9'>
      <parameter type-id='337e1358'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='128589df'>
      <parameter type-id='6c771afa'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='b87fc2a8'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='4635c30e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='3f68cb14'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='29ee10d2'/>
      <parameter type-id='10492cac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='c50ed03d'>
      <parameter type-id='6c771afa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='e9076853'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='8ce36058'>
      <parameter type-id='b15bba07'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='8824f89e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='956e3267'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='ae3e8ca6'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='bfd0af9e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='617bde6a'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='c6de1d58'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='409a8531'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='617bde6a'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='8beb4d7c'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='6f300690'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='617bde6a'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='f9219b9a'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='1750d128'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='5df1d93e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='b7240d20'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='403b5496'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='c0893966'/>
      <return type-id='c0893966'/>
    </function-type>
    <function-type size-in-bits='64' id='cc4d34b2'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='1bb5e40b'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='a9ce9794'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='3b07981a'>
      <parameter type-id='fc9afc3d'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='1e63e32c'>
      <parameter type-id='fc9afc3d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='5b011195'>
      <parameter type-id='b96825af'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='8ada565e'>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='562facf9'>
      <parameter type-id='15c208fd'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='27172c5a'>
      <parameter type-id='9e2c9763'/>
      <parameter type-id='efb4b5c3'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='dd653ef7'>
      <parameter type-id='43633351'/>
      <parameter type-id='67021c12'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9e930ca3'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b6392e29'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='de2a381d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='31f2243e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='ae3e8ca6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ca272547'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='ae3e8ca6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='08eb0670'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ae3e8ca6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='0ab24335'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='23fdb972'/>
      <parameter type-id='e25e46b0'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='08c1010f'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='2aee1265'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='44c48f35'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='91e733a6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='63680777'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d510a4ea'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c454170d'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6c94b432'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='67021c12'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='15793739'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='191a4158'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='90421557'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b1bda8be'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2441d833'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='74deaa2e'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='431cc20d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='17389370'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1da38163'>
      <parameter type-id='b15bba07'/>
      <parameter type-id='e25e46b0'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='812b6926'>
      <parameter type-id='d3856d04'/>
      <parameter type-id='14eb040e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f097bc30'>
      <parameter type-id='4b1318b7'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5c4cef00'>
      <parameter type-id='07804d7a'/>
      <parameter type-id='b15bba07'/>
      <parameter type-id='69d1aded'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ac1e3fd7'>
      <parameter type-id='2c9bc50e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='4dde14f0'>
      <parameter type-id='50e1227f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1ee15cc5'>
      <parameter type-id='a1c8ace8'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a63b9b15'>
      <parameter type-id='98096684'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ca23841b'>
      <parameter type-id='4103059e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f51666ae'>
      <parameter type-id='2a881c05'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6434a298'>
      <parameter type-id='d113e866'/>
      <parameter type-id='14eb040e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f577695f'>
      <parameter type-id='57764ed1'/>
      <parameter type-id='14eb040e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='524bbf85'>
      <parameter type-id='d97bd0b4'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ebbb1545'>
      <parameter type-id='a1bb3e74'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ea8f68e8'>
      <parameter type-id='39c1a70e'/>
      <parameter type-id='14eb040e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='04bb5952'>
      <parameter type-id='bc9b3d91'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='90d00d25'>
      <parameter type-id='148fcc6c'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='481c52cf'>
      <parameter type-id='2e080ce6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c801b7f3'>
      <parameter type-id='ef0c4a8e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='25ab427b'>
      <parameter type-id='756ec532'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f20a2f7c'>
      <parameter type-id='ed025b27'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='55881860'>
      <parameter type-id='400ee162'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6de6f251'>
      <parameter type-id='2b4c4d7c'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fc993e63'>
      <parameter type-id='b0b17182'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e27997e0'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='17a7b4a9'>
      <parameter type-id='b0b17182'/>
      <parameter type-id='1bb5e40b'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3535b463'>
      <parameter type-id='8fa5d475'/>
      <parameter type-id='14eb040e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='79d7d246'>
      <parameter type-id='fc9afc3d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='29e0d9bd'>
      <parameter type-id='2b5bb440'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6822cb12'>
      <parameter type-id='7f93cb09'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d1208471'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='20ae0220'>
      <parameter type-id='7f93cb09'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7cca9422'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='308cc1e7'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9873fb86'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='570e28f8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='66260ff5'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b9ad18b9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='29de882e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='02bfef95'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='62533cda'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c4b179ad'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b15bba07'/>
      <parameter type-id='39c6c808'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='28d406a1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='63f753c8'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609191f3'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
