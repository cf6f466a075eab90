/** What a fragment of C in the manual may use without declaring it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern karst_terrain *terrain;
extern karst_document *document;
extern karst_renderer *renderer;
extern karst_history *history;
extern karst_error error;
extern karst_hit hit;

extern karst_renderer_desc desc;
extern karst_camera camera;
extern karst_target target;
extern void *my_display;
extern uint64_t my_window;
extern double my_seconds, my_yaw;
extern karst_vec3 my_place;
void my_draw(void *user, const karst_step *step);
extern WGPUDevice my_device;
extern WGPUTextureView my_color_view, my_depth_view;

extern const float *heights, *crater;
extern int32_t x, z;
extern karst_vec3 centre, step, my_eye, my_target, anna, boris;

karst_vec3 add(karst_vec3 a, karst_vec3 b);
karst_vec3 scale(karst_vec3 v, double factor);
double dot(karst_vec3 a, karst_vec3 b);
double length(karst_vec3 v);
