#include "pipeline/project/names.h"

#include "pipeline/json/writer.h"

#include <stdio.h>
#include <string.h>

typedef struct file_kind {
    const char *ending, *type;
    const char *media_type; /**< NULL for JSON. */
    const char *format;
} file_kind;

/** The first ending that fits counts. */
static const file_kind KINDS[] = {
    {".scene.json", "scene", NULL, "ignifx.scene"},
    {".prefab.json", "scene", NULL, "ignifx.scene"},
    {".material.json", "material", NULL, "ignifx.material"},
    {".mesh.json", "mesh", NULL, "ignifx.mesh"},
    {".probes.json", "lightprobes", NULL, "ignifx-probes"},
    {".lightmap.json", "lightmap", NULL, "ignifx-lightmap"},
    {".input.json", "inputactions", NULL, "ignifx.inputactions"},
    {".audio.json", "audiobuses", NULL, "ignifx.audiobuses"},
    {".physicsmaterial.json", "physicsmaterial", NULL, "ignifx.physicsmaterial"},
    {".i18n.json", "i18n", NULL, "ignifx.i18n"},
    {".animator.json", "animator", NULL, "ignifx.animator"},
    {".atlas.json", "spriteatlas", NULL, "ignifx.spriteatlas"},
    {".spriteanim.json", "spriteanimation", NULL, "ignifx.spriteanimation"},
    {".tilemap.json", "tilemap", NULL, "ignifx.tilemap"},
    {".particles.json", "particles", NULL, "ignifx.particles"},
    {".terrain.json", "terrain", NULL, "ignifx.terrain"},
    {".environment.json", "environment", NULL, "ignifx.environment"},
    {".json", "json", NULL, NULL},
    {".png", "texture", "image/png", NULL},
    {".jpg", "texture", "image/jpeg", NULL},
    {".jpeg", "texture", "image/jpeg", NULL},
    {".webp", "texture", "image/webp", NULL},
    {".ktx2", "texture", "image/ktx2", NULL},
    {".basis", "texture", "application/octet-stream", NULL},
    {".glb", "model", "model/gltf-binary", NULL},
    {".gltf", "model", "model/gltf+json", NULL},
    {".env", "environment", "application/octet-stream", NULL},
    {".hdr", "environment", "image/vnd.radiance", NULL},
    {".dds", "environment", "image/vnd-ms.dds", NULL},
    {".ttf", "font", "font/ttf", NULL},
    {".otf", "font", "font/otf", NULL},
    {".mp3", "audio", "audio/mpeg", NULL},
    {".ogg", "audio", "audio/ogg", NULL},
    {".wav", "audio", "audio/wav", NULL},
    {".wgsl", "shader", "text/wgsl", NULL},
    {".r16", "heightmap", "application/octet-stream", NULL},
    {".txt", "text", "text/plain; charset=utf-8", NULL},
    {".md", "text", "text/markdown; charset=utf-8", NULL},
    {".csv", "text", "text/csv; charset=utf-8", NULL},
    {".sculpt", "binary", "application/octet-stream", NULL},
    {".wasm", "binary", "application/wasm", NULL},
    {".js", "binary", "text/javascript", NULL},
    {".mjs", "binary", "text/javascript", NULL},
    {".css", "binary", "text/css", NULL},
    {".html", "binary", "text/html", NULL},
    {".woff", "binary", "font/woff", NULL},
    {".woff2", "binary", "font/woff2", NULL},
    {".svg", "binary", "image/svg+xml", NULL},
    {".gif", "binary", "image/gif", NULL},
    {".avif", "binary", "image/avif", NULL},
    {".mp4", "binary", "video/mp4", NULL},
    {".webm", "binary", "video/webm", NULL},
    {"", "binary", "application/octet-stream", NULL},
};

static const file_kind *kind_of(const char *address) {
    const file_kind *kind = KINDS;
    while (!karst_path_ends_with(address, kind->ending)) {
        kind++;
    }
    return kind;
}

const char *karst_asset_type(const char *address) {
    return kind_of(address)->type;
}

const char *karst_conventional_format(const char *address) {
    return kind_of(address)->format;
}

const char *karst_media_type(const char *address) {
    const char *type = kind_of(address)->media_type;
    return type ? type : "application/json";
}

/** Where the hash goes: before the last dot, or the one before that in "a.scene.json". */
static const char *extension_of(const char *name) {
    const char *last = strrchr(name, '.');
    if (!last) {
        return name + strlen(name);
    }
    for (const char *earlier = last; strcmp(last, ".json") == 0 && earlier > name;) {
        if (*--earlier == '.') {
            return earlier;
        }
    }
    return last;
}

const char *karst_built_name(const karst_project *project, const karst_asset *asset, karst_file_path *name) {
    if (asset->from_extension) {
        return asset->address;
    }
    const char *extension = extension_of(karst_path_name(asset->address));
    snprintf(name->text, sizeof name->text, "%.*s.%.*s%s", (int)(extension - asset->address), asset->address,
             (int)project->options.hash_length, asset->built.hex, extension);
    return name->text;
}

void karst_write_url(karst_text *text, const karst_project *project, const char *folder, const char *name) {
    static const char breaks_a_url[] = "#?%\\";
    karst_text url = {.host = text->host};
    karst_text_add(&url, project->options.base);
    karst_text_add_encoded(&url, folder, breaks_a_url);
    karst_text_add_encoded(&url, name, breaks_a_url);
    if (karst_ends_with(karst_text_string(&url), " ")) { // A browser would trim it.
        url.length--;
        karst_text_add(&url, "%20");
    }
    karst_write_string(text, karst_text_string(&url));
    karst_text_release(&url);
}
