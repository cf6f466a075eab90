/**
 * OpenEXR, as floats: R, G, B and A where it has them, and otherwise one channel.
 *
 * This is C++ because the C reader of OpenEXR 3.1 lacks DWA compression, and decodes some B44 blocks wrongly.
 */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfPartType.h>
#include <cstring>
#include <stdexcept>

extern "C" {
#include "files/image/codecs.h"
}

namespace {

class memory_stream : public Imf::IStream {
  public:
    memory_stream(const uint8_t *bytes, size_t count) : Imf::IStream("image"), data(bytes), size(count) {
    }

    bool read(char *buffer, int count) override {
        if (count < 0 || position > size || static_cast<uint64_t>(count) > size - position) {
            throw std::runtime_error("it ends early");
        }
        std::memcpy(buffer, data + position, static_cast<size_t>(count));
        position += static_cast<uint64_t>(count);
        return position < size;
    }

    uint64_t tellg() override {
        return position;
    }

    void seekg(uint64_t offset) override {
        position = offset;
    }

  private:
    const uint8_t *data;
    uint64_t size, position = 0;
};

/** Reads the header alone, because opening the file allocates buffers for whatever size it claims. */
Imf::Header read_header(memory_stream &stream) {
    unsigned char start[8]; // The magic number, then the version and its flags.
    stream.read(reinterpret_cast<char *>(start), sizeof start);
    int version = start[4] | start[5] << 8;
    Imf::Header header;
    header.readFrom(stream, version);
    stream.seekg(0);
    return header;
}

/** Returns how many: 0 for an image whose colour is stored at a lower resolution. */
uint32_t choose_channels(const Imf::ChannelList &channels, const char *names[4]) {
    if (channels.findChannel("R") && channels.findChannel("G") && channels.findChannel("B")) {
        return channels.findChannel("A") ? 4 : 3;
    }
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        if (channel.channel().xSampling != 1 || channel.channel().ySampling != 1) {
            return 0;
        }
        names[0] = channel.name(); // The last, because alpha comes first in their alphabetical order.
    }
    names[0] = channels.findChannel("R") ? "R" : channels.findChannel("Y") ? "Y" : names[0];
    return channels.begin() != channels.end() ? 1 : 0;
}

karst_status decode(karst_decoding *decoding) {
    memory_stream stream(decoding->data, decoding->size);
    const Imf::Header header = read_header(stream);
    const char *names[] = {"R", "G", "B", "A"};
    const uint32_t channel_count = choose_channels(header.channels(), names);
    if (channel_count == 0 || (header.hasType() && Imf::isDeepData(header.type()))) {
        return KARST_FAIL(decoding->error, KARST_INVALID, KARST_CODE_IMAGE,
                          "this kind of EXR cannot be read; save it as a flat RGB or grey image");
    }
    header.sanityCheck(header.hasTileDescription());
    const Imath::Box2i &window = header.dataWindow();
    karst_image layout = {};
    layout.width = static_cast<uint32_t>(window.size().x + 1);
    layout.height = static_cast<uint32_t>(window.size().y + 1);
    layout.channels = channel_count;
    layout.type = KARST_PIXEL_F32;
    KARST_TRY(karst_decoding_allocate(decoding, layout));

    Imf::FrameBuffer frame;
    for (size_t i = 0; i < channel_count; i++) {
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, decoding->pixels + i * sizeof(float), window,
                                                channel_count * sizeof(float), decoding->row_size));
    }
    Imf::InputFile file(stream, 0);
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return KARST_OK;
}

} // namespace

karst_status karst_decode_exr(karst_decoding *decoding) {
    try {
        return decode(decoding);
    } catch (const std::bad_alloc &) {
        return KARST_FAIL_MEMORY(decoding->error);
    } catch (const std::exception &failure) {
        return KARST_FAIL_DAMAGED(decoding, "EXR", failure.what());
    }
}
