// The resampling repeats PIL's fixed-point arithmetic. A pixel that is off by one level moves a weight by
// more than 1e-4.

#include "core/model/picture.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace attnlab {
namespace {

using PixelBytes = std::vector<std::uint8_t>;

constexpr int fixedPointBits = 22;

double sinc(double x) {
    return x == 0 ? 1 : std::sin(x * std::numbers::pi) / (x * std::numbers::pi);
}

double supportOf(Resampling resampling) {
    return resampling == Resampling::Bilinear ? 1 : resampling == Resampling::Bicubic ? 2 : 3;
}

double filterAt(Resampling resampling, double x) {
    constexpr double a = -0.5;
    x = std::abs(x);
    if (x >= supportOf(resampling))
        return 0;
    if (resampling == Resampling::Bicubic)
        return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : (((x - 5) * x + 8) * x - 4) * a;
    return resampling == Resampling::Bilinear ? 1 - x : sinc(x) * sinc(x / 3);
}

/// The neighbouring pixels that make one new pixel.
struct PixelTaps {
    int first = 0;
    std::vector<int> weights;
};

/// For the middle `kept` of the `resizedLength` pixels that `length` become. What is cropped is never made.
std::vector<PixelTaps> pixelTaps(int length, std::int64_t resizedLength, int kept, Resampling resampling) {
    const double scale = length / static_cast<double>(resizedLength);
    const double spread = std::max(scale, 1.0);
    const double support = supportOf(resampling) * spread;
    const std::int64_t start = (resizedLength - kept) / 2;
    std::vector<PixelTaps> all;
    for (std::int64_t place = start; place < start + kept; ++place) {
        const double centre = (static_cast<double>(place) + 0.5) * scale;
        PixelTaps taps{std::max(static_cast<int>(std::trunc(centre - support + 0.5)), 0)};
        const int end = std::min(static_cast<int>(std::trunc(centre + support + 0.5)), length);
        const auto weightAt = [&](int x) { return filterAt(resampling, (x - centre + 0.5) * (1 / spread)); };
        double total = 0;
        for (int x = taps.first; x < end; ++x)
            total += weightAt(x);
        for (int x = taps.first; x < end; ++x)
            taps.weights.push_back(
                static_cast<int>(std::lround(weightAt(x) / total * (1 << fixedPointBits))));
        all.push_back(std::move(taps));
    }
    return all;
}

/// Resamples `lines` lines of pixels. The strides, in pixels, lead along a line and to the next line.
/// The result is transposed, so that doing it twice gives a picture the right way round.
PixelBytes resampledLines(const std::uint8_t* pixels, std::ptrdiff_t along, std::ptrdiff_t across,
                          std::ptrdiff_t lines, const std::vector<PixelTaps>& all) {
    PixelBytes result(3 * lines * all.size());
    const auto level = [](int sum) {
        return static_cast<std::uint8_t>(std::clamp(sum >> fixedPointBits, 0, 255));
    };
    for (std::ptrdiff_t line = 0; line < lines; ++line) {
        for (std::ptrdiff_t place = 0; const PixelTaps& taps : all) {
            int red = 1 << (fixedPointBits - 1);
            int green = red;
            int blue = red;
            for (std::ptrdiff_t at = 3 * (line * across + taps.first * along);
                 const int weight : taps.weights) {
                red += pixels[at] * weight;
                green += pixels[at + 1] * weight;
                blue += pixels[at + 2] * weight;
                at += 3 * along;
            }
            std::uint8_t* target = &result[3 * (place++ * lines + line)];
            target[0] = level(red);
            target[1] = level(green);
            target[2] = level(blue);
        }
    }
    return result;
}

Picture pictureOfBytes(int width, int height, PixelBytes rgb) {
    return {width, height, std::make_shared<const PixelBytes>(std::move(rgb))};
}

Picture resizedAndCropped(const Picture& picture, std::int64_t wide, std::int64_t high, int width, int height,
                          Resampling resampling) {
    if (high < picture.height && picture.height - high > 2 * (picture.width - wide)) {
        // Pillow 13 shortens a tall picture before it narrows it, and rounds in between.
        const PixelBytes shortened = resampledLines(picture.rgb->data(), picture.width, 1, picture.width,
                                                    pixelTaps(picture.height, high, height, resampling));
        return resizedAndCropped(pictureOfBytes(picture.width, height, shortened), wide, height, width,
                                 height, resampling);
    }
    std::vector<PixelTaps> down = pixelTaps(picture.height, high, height, resampling);
    const std::ptrdiff_t top = down.front().first;
    const std::ptrdiff_t rows = down.back().first + std::ssize(down.back().weights) - top;
    for (PixelTaps& taps : down)
        taps.first -= static_cast<int>(top);
    const PixelBytes columns = resampledLines(picture.rgb->data() + 3 * top * picture.width, 1, picture.width,
                                              rows, pixelTaps(picture.width, wide, width, resampling));
    return pictureOfBytes(width, height, resampledLines(columns.data(), 1, rows, width, down));
}

Picture inGrey(const Picture& picture) {
    PixelBytes rgb = *picture.rgb;
    for (std::size_t at = 0; at < rgb.size(); at += 3)
        rgb[at] = rgb[at + 1] = rgb[at + 2] = static_cast<std::uint8_t>(
            (rgb[at] * 19595 + rgb[at + 1] * 38470 + rgb[at + 2] * 7471 + 0x8000) >> 16);
    return {picture.width, picture.height, std::make_shared<const PixelBytes>(std::move(rgb)),
            picture.prepared};
}

void requireWholePicture(const Picture& picture) {
    if (picture.width < 1 || picture.height < 1 || !picture.rgb ||
        picture.rgb->size() != std::size_t{3} * picture.width * picture.height)
        throw Error("A picture of %1 × %2 pixels needs three bytes for each, and at least one pixel.",
                    picture.width, picture.height);
}

} // namespace

bool Picture::operator==(const Picture& other) const {
    return width == other.width && height == other.height && prepared == other.prepared &&
           (rgb == other.rgb || (rgb && other.rgb && *rgb == *other.rgb));
}

Picture resized(const Picture& picture, int width, int height, Resampling resampling) {
    requireWholePicture(picture);
    return resizedAndCropped(picture, width, height, width, height, resampling);
}

Picture prepare(const Picture& picture, const PictureInput& input) {
    requireWholePicture(picture);
    Picture result = input.channels == 1 ? inGrey(picture) : picture;
    if (picture.prepared && picture.width == input.width && picture.height == input.height)
        return result;
    const auto lengthOf = [&](std::int64_t length, int fixed) {
        return input.shortestEdge > 0 ? length * input.shortestEdge / std::min(picture.width, picture.height)
                                      : fixed;
    };
    result = resizedAndCropped(result, lengthOf(picture.width, input.resizedWidth),
                               lengthOf(picture.height, input.resizedHeight), input.width, input.height,
                               input.resampling);
    result.prepared = true;
    return result;
}

Matrix patchRows(const Picture& picture, const PictureInput& input) {
    const Picture seen = prepare(picture, input);
    const int side = input.patch;
    Matrix rows =
        Matrix::Zero(1 + input.rows() * input.columns(), Eigen::Index{input.channels} * side * side);
    for (int y = 0; y < input.rows() * side; ++y)
        for (int x = 0; x < input.columns() * side; ++x)
            for (int channel = 0; channel < input.channels; ++channel) {
                const auto level =
                    static_cast<float>((*seen.rgb)[3 * (y * seen.width + x) + channel] * input.rescale);
                rows(1 + y / side * input.columns() + x / side,
                     (channel * side + y % side) * side + x % side) =
                    (level - input.mean.at(channel)) / input.deviation.at(channel);
            }
    return rows;
}

} // namespace attnlab
