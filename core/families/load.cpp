#include "core/text/pretrained/load.h"
#include "core/families/families.h"
#include "core/families/supported.h"
#include "core/io/files.h"

namespace attnlab {
namespace {

using Family = Blueprint (*)(const ModelConfig&, ModelWeights&);

Family familyOf(const std::string& type) {
    static const std::map<std::string, Family> families{{"bert", readBert},   {"distilbert", readDistilBert},
                                                        {"gpt2", readGpt2},   {"llama", readLlama},
                                                        {"qwen2", readQwen2}, {"roberta", readRoberta},
                                                        {"t5", readT5},       {"xlm-roberta", readRoberta}};
    if (families.contains(type))
        return families.at(type);
    std::string known;
    for (const auto& [name, family] : families)
        known += (known.empty() ? "" : ", ") + name;
    throw Error("Models of type “%1” are not supported. These types are: %2.", type, known);
}

/// Options of any family under which the attention would not be what is computed here.
void refuseAlteredModels(const ModelConfig& config) {
    config.allowOnly("quantization_config", nullptr);
    config.allowOnly("auto_map", Json::object()); // The checkpoint brings code of its own.
    config.allowOnly("pruned_heads", Json::object());
    config.allowOnly("add_cross_attention", false);
}

/// The most tokens whose trace fits in 4 GiB, and never more than a heatmap can show.
int tokensThatFit(const ModelInfo& info) {
    constexpr double budget = 4.0 * (1 << 30);
    constexpr double most = 2048;
    const double perLayer = 6.0 * info.width + 6.0 * info.heads * info.headWidth + 3.0 * info.hidden;
    return static_cast<int>(
        std::min(most, budget / (perLayer * sizeof(float) * (info.encoderLayers + info.decoderLayers))));
}

void completeInfo(ModelInfo& info, const TransformerLayers& layers) {
    info.encoderLayers = static_cast<int>(layers.encoder.blocks.size());
    info.decoderLayers = static_cast<int>(layers.decoder.blocks.size());
    if (info.headWidth == 0)
        info.headWidth = info.width / info.heads;
    if (info.keyHeads == 0)
        info.keyHeads = info.heads;
    info.predictsWords = layers.output.has_value();
    info.maxTokens = std::min(info.maxTokens, tokensThatFit(info));
}

void findMaskToken(ModelInfo& info, Vocabulary& vocabulary) {
    if (info.decoderLayers > 0 || !info.predictsWords)
        return;
    for (const char* text : {"[MASK]", "<mask>"}) {
        const std::vector<Token> tokens = vocabulary.source->encode(text);
        if (tokens.size() == 1 && !tokens.front().unknown) {
            info.maskToken = text;
            vocabulary.mask = tokens.front().id;
        }
    }
}

ModelPtr loadCheckpoint(const std::filesystem::path& folder, const std::string& name,
                        const ModelConfig& config, const StopRequested& stop) {
    const Family family = familyOf(config.text("model_type"));
    refuseAlteredModels(config);
    ModelWeights weights(folder);
    auto [info, layers, vocabulary] = family(config, weights);
    info.name = name;
    info.parameters = weights.parameters();
    completeInfo(info, layers);

    // A chat model lists here the further tokens that end its turn.
    std::error_code ignored;
    if (const auto file = folder / "generation_config.json"; std::filesystem::exists(file, ignored))
        if (const ModelConfig generation(file); generation.has("eos_token_id"))
            vocabulary.ends = generation.ids("eos_token_id", 0);

    throwIfStopped(stop);
    vocabulary.source = vocabulary.target = loadPretrainedTokenizer(folder);
    throwIfStopped(stop);
    findMaskToken(info, vocabulary);
    return std::make_shared<Transformer>(std::move(info), std::move(vocabulary), std::move(layers));
}

/// The folder's name; or "owner/model" for …/models--owner--model/snapshots/COMMIT in the Hugging Face cache.
std::string modelNameOf(const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::filesystem::path path =
        (std::filesystem::absolute(folder, ignored) / "").lexically_normal().parent_path();
    constexpr std::string_view cached = "models--";
    std::string name = pathText(path.parent_path().parent_path().filename());
    if (path.parent_path().filename() != "snapshots" || !name.starts_with(cached))
        return pathText(path.filename());
    name.erase(0, cached.size());
    if (const std::size_t dashes = name.find("--"); dashes != std::string::npos)
        name.replace(dashes, 2, "/");
    return name;
}

} // namespace

void requireSupportedFamily(const std::string& type) {
    familyOf(type);
}

ModelPtr loadModel(const std::filesystem::path& folder, const StopRequested& stop) {
    std::error_code ignored;
    if (!std::filesystem::exists(folder / "config.json", ignored))
        throw Error("%1 is not a model's folder: it has no config.json.", pathText(folder));
    const ModelConfig config(folder / "config.json");
    throwIfStopped(stop);
    const std::string name = modelNameOf(folder);
    const bool bundled = config.has("source_vocabulary") && !config.has("model_type");
    return bundled ? loadBundled(folder, name, config) : loadCheckpoint(folder, name, config, stop);
}

} // namespace attnlab
