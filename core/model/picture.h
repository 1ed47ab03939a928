#pragma once

#include "core/math/matrix.h"

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace attnlab {

/// An upright, opaque picture. Copies share the pixels.
struct Picture {
    int width = 0;
    int height = 0;
    std::shared_ptr<const std::vector<std::uint8_t>> rgb; ///< Row by row, three bytes a pixel.
    bool prepared = false; ///< Resized and cropped already: a model that reads this size takes it as it is.

    bool operator==(const Picture& other) const;
};

/// By PIL's numbers.
enum class Resampling { Lanczos = 1, Bilinear = 2, Bicubic = 3 };

/// How a model reads a picture: it is resized, cut to its middle, normalised and divided into square patches.
struct PictureInput {
    int width = 0; ///< After cropping.
    int height = 0;
    int patch = 0;
    int channels = 3;     ///< Or 1, for grey.
    int shortestEdge = 0; ///< If set, resizing keeps the proportions, and the next two don't count.
    int resizedWidth = 0;
    int resizedHeight = 0;
    Resampling resampling = Resampling::Bilinear;
    double rescale = 1;
    std::array<float, 3> mean{0, 0, 0};
    std::array<float, 3> deviation{1, 1, 1};

    int rows() const { return height / patch; }
    int columns() const { return width / patch; }
};

/// The same bytes as PIL's Image.resize gives.
Picture resized(const Picture& picture, int width, int height, Resampling resampling);

/// What the model sees of a picture. Throws an Error if the picture's bytes don't match its size.
Picture prepare(const Picture& picture, const PictureInput& input);

/// A row for each token, holding its patch's normalised pixels channel by channel. The class token's is 0.
Matrix patchRows(const Picture& picture, const PictureInput& input);

} // namespace attnlab
