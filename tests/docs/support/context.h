/** What a fragment of C in the manual may use without declaring it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern karst_terrain *terrain;
extern karst_document *document;
extern karst_objects *objects;
extern karst_error error;
extern karst_ray aim;
extern karst_hit hit;

extern karst_renderer *renderer;
extern karst_camera camera;
extern karst_target target;
extern karst_frame_desc frame;
extern karst_draw_list *list;
extern void *my_display;
extern uint64_t my_window;
extern WGPUTextureView my_color_view, my_depth_view;
void my_draw(void *user, const karst_step *step);

extern const float *heights;
extern int32_t x, z;
extern double my_seconds;
extern bool wants_to_jump;
extern karst_vec3 my_place, my_eye, my_target, anna, boris;
