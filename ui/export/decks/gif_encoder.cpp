#include "ui/export/decks/gif_encoder.h"

#include "core/error.h"

#include <cgif.h>
#include <libimagequant.h>

#include <vector>

namespace attnlab {
namespace {

struct Quantised {
    std::vector<QRgb> palette;
    std::vector<std::uint8_t> indices;
};

void requireEncoded(bool done) {
    if (!done)
        throw Error("The animation could not be encoded. Try a smaller width.");
}

liq_color liqColour(QRgb colour) {
    return {static_cast<uchar>(qRed(colour)), static_cast<uchar>(qGreen(colour)),
            static_cast<uchar>(qBlue(colour)), 255};
}

int colourDistance(QRgb a, QRgb b) {
    return std::max(
        {std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
}

Quantised quantise(const std::vector<liq_color>& pixels, int colours) {
    if (pixels.empty())
        return {};
    const std::unique_ptr<liq_attr, void (*)(liq_attr*)> settings(liq_attr_create(), liq_attr_destroy);
    requireEncoded(settings != nullptr);
    liq_set_max_colors(settings.get(), colours);
    liq_set_speed(settings.get(), 7); // The fastest that doesn't round the colours first.
    const std::unique_ptr<liq_image, void (*)(liq_image*)> image(
        liq_image_create_rgba(settings.get(), pixels.data(), static_cast<int>(pixels.size()), 1, 0),
        liq_image_destroy);
    liq_result* made = nullptr;
    requireEncoded(image && liq_image_quantize(image.get(), settings.get(), &made) == LIQ_OK);
    const std::unique_ptr<liq_result, void (*)(liq_result*)> result(made, liq_result_destroy);
    liq_set_dithering_level(made, 0);
    Quantised quantised{{}, std::vector<std::uint8_t>(pixels.size())};
    requireEncoded(liq_write_remapped_image(made, image.get(), quantised.indices.data(), pixels.size()) ==
                   LIQ_OK);
    const liq_palette* palette = liq_get_palette(made);
    for (unsigned i = 0; i < palette->count; ++i)
        quantised.palette.push_back(
            qRgb(palette->entries[i].r, palette->entries[i].g, palette->entries[i].b));
    return quantised;
}

int appendGifBytes(void* bytes, const std::uint8_t* data, std::size_t count) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), count);
    return 0;
}

} // namespace

GifEncoder::GifEncoder(QSize size) : shown_(size, QImage::Format_ARGB32), gif_(nullptr, cgif_close) {
    shown_.fill(Qt::transparent);
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width());
    config.height = static_cast<std::uint16_t>(size.height());
    config.numLoops = CGIF_INFINITE_LOOP;
    config.pWriteFn = appendGifBytes;
    config.pContext = &bytes_;
    gif_.reset(cgif_newgif(&config));
    requireEncoded(gif_ && !shown_.isNull());
}

void GifEncoder::add(const QImage& image, int milliseconds, Finish finish) {
    const auto* wanted = reinterpret_cast<const QRgb*>(image.constBits());
    auto* shown = reinterpret_cast<QRgb*>(shown_.bits());
    const auto count = static_cast<std::size_t>(image.width()) * image.height();
    const bool first = qAlpha(shown[0]) == 0;
    const int tolerance = finish == Finish::Fine ? 2 : 14;
    const QRgb background = wanted[0];

    std::vector<std::size_t> places;
    std::vector<liq_color> pixels;
    for (std::size_t i = 0; i < count; ++i) {
        if (wanted[i] != background && (first || colourDistance(wanted[i], shown[i]) > tolerance)) {
            places.push_back(i);
            pixels.push_back(liqColour(wanted[i]));
        }
    }
    Quantised changes = quantise(pixels, finish == Finish::Fine ? 254 : 30);
    // The background has an entry of its own, since the faintest ghost shows on it.
    const auto backgroundIndex = static_cast<std::uint8_t>(changes.palette.size());
    const auto unchanged = static_cast<std::uint8_t>(backgroundIndex + 1);
    changes.palette.insert(changes.palette.end(), 2, background);
    std::vector<std::uint8_t> indices(count, unchanged);
    for (std::size_t i = 0; i < count; ++i)
        if (wanted[i] == background && shown[i] != background)
            indices[i] = backgroundIndex;
    for (std::size_t i = 0; i < places.size(); ++i)
        indices[places[i]] = changes.indices[i];
    for (std::size_t i = 0; i < count; ++i)
        if (indices[i] != unchanged)
            shown[i] = changes.palette[indices[i]];

    std::vector<std::uint8_t> palette;
    for (const QRgb colour : changes.palette)
        for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour)})
            palette.push_back(static_cast<std::uint8_t>(channel));
    CGIF_FrameConfig frame{};
    frame.pLocalPalette = palette.data();
    frame.numLocalPaletteEntries = static_cast<std::uint16_t>(changes.palette.size());
    frame.pImageData = indices.data();
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (first ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS);
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.transIndex = unchanged;
    frame.delay = static_cast<std::uint16_t>(milliseconds / 10);
    requireEncoded(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
}

std::string GifEncoder::finish() {
    requireEncoded(cgif_close(gif_.release()) == CGIF_OK);
    return std::move(bytes_);
}

} // namespace attnlab
