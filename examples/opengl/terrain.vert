#version 330 core

layout(location = 0) in vec3 position;
uniform mat4 view_projection;
out vec3 place; // In Karst's space, where north is +Z.

void main() {
    place = vec3(position.xy, -position.z);
    gl_Position = view_projection * vec4(position, 1.0);
}
