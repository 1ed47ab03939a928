#include "core/families/rotation.h"

#include "core/math/positions.h"

#include <algorithm>
#include <numbers>

namespace attnlab {
namespace {

/// Llama 3 slows its slow pairs down, leaves the fast ones, and blends between them.
double llama3Speed(const ModelConfig& config, const ModelConfig& scaling, double speed) {
    const char* key = "original_max_position_embeddings";
    const int length = config.size(key, scaling.size(key, config.size("max_position_embeddings", 2048)));
    const double turns = speed * length / (2 * std::numbers::pi);
    const double low = scaling.number("low_freq_factor");
    const double kept = std::clamp((turns - low) / (scaling.number("high_freq_factor") - low), 0.0, 1.0);
    return speed * (kept + (1 - kept) / scaling.number("factor"));
}

} // namespace

ModelConfig rotationIn(const ModelConfig& config) {
    const char* key = config.section("rope_scaling").empty() ? "rope_parameters" : "rope_scaling";
    if (config.section(key).has("full_attention")) // Parameters for each type of layer.
        config.refuse(key);
    return config.section(key);
}

std::vector<double> readRotarySpeeds(const ModelConfig& config, const ModelConfig& rope, int width,
                                     double base) {
    const char* typeKey = rope.has("rope_type") ? "rope_type" : "type";
    const std::string type = rope.text(typeKey, "default");
    std::vector<double> speeds = rotarySpeeds(width, rope.number("rope_theta", base));
    for (double& speed : speeds) {
        if (type == "linear")
            speed /= rope.number("factor");
        else if (type == "llama3")
            speed = llama3Speed(config, rope, speed);
        else if (type != "default")
            rope.refuse(typeKey);
    }
    return speeds;
}

std::vector<double> readHeadSpeeds(const ModelConfig& config, const ModelConfig& rope, int headWidth,
                                   double base) {
    rope.allowOnly("partial_rotary_factor", 1);
    if (headWidth % 2 != 0)
        config.refuse(config.has("head_dim") ? "head_dim" : "hidden_size");
    return readRotarySpeeds(config, rope, headWidth, base);
}

} // namespace attnlab
