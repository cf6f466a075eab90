#include "render/support/box_file.h"

#include "core/base/vec3.h"
#include "support/scratch.h"

typedef struct box_buffer {
    float positions[24][3], normals[24][3], uvs[24][2], weights[24][4];
    uint16_t joints[24][4], indices[36];
    float inverse_binds[2][16];
} box_buffer;

static box_buffer make_buffer(void) {
    static const karst_vec3 NORMALS[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    box_buffer box = {.inverse_binds = {{1, [5] = 1, [10] = 1, [15] = 1}, {1, [5] = 1, [10] = 1, [13] = -1, [15] = 1}}};
    for (int i = 0; i < 24; i++) {
        const karst_vec3 normal = NORMALS[i / 4];
        const karst_vec3 up = normal.y == 0 ? (karst_vec3){0, 1, 0} : (karst_vec3){0, 0, -normal.y};
        const int right = i % 2, top = i / 2 % 2;
        const karst_vec3 corner =
            vec3_along(vec3_along(normal, vec3_cross(up, normal), 2 * right - 1), up, 2 * top - 1);
        store_vec3(box.positions[i], vec3_add(corner, (karst_vec3){0, 1, 0}));
        store_vec3(box.normals[i], normal);
        box.uvs[i][0] = (float)right;
        box.uvs[i][1] = (float)(1 - top);
        box.weights[i][0] = 1;
        box.joints[i][0] = corner.y > 0;
    }
    for (int i = 0; i < 36; i++) {
        box.indices[i] = (uint16_t)(i / 6 * 4 + "013032"[i % 6] - '0');
    }
    return box;
}

const char *write_box(const char *material, bool skinned) {
    const box_buffer box = make_buffer();
    write_file("box.bin", &box, sizeof box);
    write_text(
        "box.gltf",
        text_of("{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,1]}],"
                "\"nodes\":[{\"mesh\":0%s},{\"children\":[2]},{\"name\":\"top\",\"translation\":[0,1,0]}],%s"
                "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2%s},"
                "\"indices\":5,\"material\":0}]}],\"materials\":[%s],%s"
                "\"buffers\":[{\"uri\":\"box.bin\",\"byteLength\":%zu}],"
                "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"accessors\":["
                "{\"bufferView\":0,\"componentType\":5126,\"count\":24,\"type\":\"VEC3\",\"min\":[-1,0,-1],\"max\":[1,"
                "2,1]},"
                "{\"bufferView\":0,\"byteOffset\":288,\"componentType\":5126,\"count\":24,\"type\":\"VEC3\"},"
                "{\"bufferView\":0,\"byteOffset\":576,\"componentType\":5126,\"count\":24,\"type\":\"VEC2\"},"
                "{\"bufferView\":0,\"byteOffset\":768,\"componentType\":5126,\"count\":24,\"type\":\"VEC4\"},"
                "{\"bufferView\":0,\"byteOffset\":1152,\"componentType\":5123,\"count\":24,\"type\":\"VEC4\"},"
                "{\"bufferView\":0,\"byteOffset\":1344,\"componentType\":5123,\"count\":36,\"type\":\"SCALAR\"},"
                "{\"bufferView\":0,\"byteOffset\":1416,\"componentType\":5126,\"count\":2,\"type\":\"MAT4\"}]}",
                skinned ? ",\"skin\":0" : "",
                skinned ? "\"skins\":[{\"joints\":[1,2],\"inverseBindMatrices\":6}]," : "",
                skinned ? ",\"WEIGHTS_0\":3,\"JOINTS_0\":4" : "", material,
                file_exists("map.png") ? "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"map.png\"}]," : "",
                sizeof box, sizeof box));
    return "box.gltf";
}

const char BOX_WGSL[] =
    "fn box_normal(vertex: u32) -> vec3f {\n"
    "    return vec3f(vec3u(vertex / 12u) == vec3u(0u, 1u, 2u)) * (1.0 - 2.0 * f32((vertex / 6u) & 1u));\n"
    "}\n"
    "fn box_corner(vertex: u32) -> vec3f {\n"
    "    let normal = box_normal(vertex);\n"
    "    let signs = 2.0 * vec2f((vec2u(0x16u, 0x34u) >> vec2u(vertex % 6u)) & vec2u(1u)) - 1.0;\n"
    "    return normal + signs.x * normal.yzx + signs.y * normal.zxy + vec3f(0.0, 1.0, 0.0);\n"
    "}\n";
