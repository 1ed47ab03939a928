// The settings of transformers' ViT and BiT image processors.

#include "core/families/vit.h"
#include "core/io/files.h"

#include <algorithm>

namespace attnlab {
namespace {

constexpr int mostPixelsAcross = 2048;

/// Whether it is BiT's, which keeps a picture's proportions and crops it, and not ViT's, which stretches it.
bool isCroppingProcessor(const ModelConfig& config, bool usual) {
    const char* key = config.either("image_processor_type", "feature_extractor_type");
    const std::string type = config.text(key, usual ? "BitImageProcessor" : "ViTImageProcessor");
    if (type.starts_with("BitImageProcessor"))
        return true;
    if (!type.starts_with("ViTImageProcessor") && type != "ViTFeatureExtractor")
        config.refuse(key);
    return false;
}

/// A number, or a height and a width.
GridShape pixelShape(const ModelConfig& config, const char* key) {
    if (!config.has(key) || !config.value(key).is_object())
        return {config.size(key, 224, mostPixelsAcross), config.size(key, 224, mostPixelsAcross)};
    const ModelConfig size = config.section(key);
    if (!size.has("height") || !size.has("width"))
        config.refuse(key);
    return {size.size("height", {}, mostPixelsAcross), size.size("width", {}, mostPixelsAcross)};
}

void readPictureSizes(const ModelConfig& config, bool crops, PictureInput& input) {
    const bool bySide = config.has("size") && config.value("size").is_object();
    if (bySide && config.section("size").has("longest_edge"))
        config.refuse("size");
    const bool byShortest = bySide ? config.section("size").has("shortest_edge") : crops;
    const int edge =
        bySide && byShortest ? config.section("size").size("shortest_edge", {}, mostPixelsAcross) : 0;
    const GridShape full = edge > 0 ? GridShape{edge, edge} : pixelShape(config, "size");
    const bool cropped = config.flag("do_center_crop", crops);
    if (byShortest && !cropped) // Each picture would have a number of patches of its own.
        config.refuse(config.has("do_center_crop") ? "do_center_crop" : "size");
    const GridShape kept = cropped ? pixelShape(config, "crop_size") : full;
    if (kept.rows > full.rows || kept.columns > full.columns)
        config.refuse(config.has("crop_size") ? "crop_size" : "size");
    input.shortestEdge = byShortest ? full.rows : 0;
    input.resizedWidth = full.columns;
    input.resizedHeight = full.rows;
    input.width = kept.columns;
    input.height = kept.rows;
}

std::array<float, 3> perChannel(const ModelConfig& config, const char* key, int channels,
                                std::array<float, 3> numbers) {
    if (!config.has(key))
        return numbers;
    const Json& given = config.value(key);
    if (given.is_array() && std::ssize(given) != channels)
        config.refuse(key);
    for (int channel = 0; channel < channels; ++channel) {
        const Json& number = given.is_array() ? given[channel] : given;
        if (!number.is_number())
            config.refuse(key);
        numbers.at(channel) = number.get<float>();
    }
    return numbers;
}

void readPictureLevels(const ModelConfig& config, bool crops, PictureInput& input) {
    input.rescale = config.flag("do_rescale", true) ? config.number("rescale_factor", 1.0 / 255) : 1;
    if (!config.flag("do_normalize", true))
        return;
    constexpr std::array halves{0.5F, 0.5F, 0.5F};
    input.mean = perChannel(config, "image_mean", input.channels,
                            crops ? std::array{0.48145466F, 0.4578275F, 0.40821073F} : halves);
    input.deviation = perChannel(config, "image_std", input.channels,
                                 crops ? std::array{0.26862954F, 0.26130258F, 0.27577711F} : halves);
    if (std::ranges::min(input.deviation) <= 0)
        config.refuse("image_std");
}

} // namespace

void readPreprocessor(const std::filesystem::path& folder, Blueprint& blueprint) {
    const std::filesystem::path file = folder / "preprocessor_config.json";
    if (std::error_code ignored; !exists(file, ignored))
        throw Error(
            "%1 has no preprocessor_config.json, which says how to prepare a picture. Save it in Python "
            "with processor.save_pretrained(folder).",
            pathText(folder));
    const ModelConfig config(file);
    config.allowOnly("do_resize", true);
    config.allowOnly("do_pad", false);
    config.allowOnly("auto_map", Json::object());
    const bool interpolates = blueprint.info.family == "DINOv2";
    const bool crops = isCroppingProcessor(config, interpolates);
    PictureInput& input = blueprint.info.picture.value();
    input.resampling = static_cast<Resampling>(config.size("resample", crops ? 3 : 2, 3));
    readPictureSizes(config, crops, input);
    readPictureLevels(config, crops, input);

    PatchEmbedding& patches = blueprint.layers.patches.value();
    patches.grid = {input.rows(), input.columns()};
    const int tokens = 1 + input.rows() * input.columns();
    if (input.rows() == 0 || input.columns() == 0 || (!interpolates && patches.grid != patches.learned))
        throw Error("%1 gives %2 × %3 patches, but the model has positions for %4 × %5.", pathText(file),
                    input.rows(), input.columns(), patches.learned.rows, patches.learned.columns);
    if (tokens > blueprint.info.maxTokens)
        throw Error("%1 gives %2 tokens a picture, and at most %3 can be traced.", pathText(file), tokens,
                    blueprint.info.maxTokens);
    blueprint.info.maxTokens = tokens;
    blueprint.vocabulary.source = blueprint.vocabulary.target = patchLabels(patches.grid);
}

} // namespace attnlab
