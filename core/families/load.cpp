#include "core/text/pretrained/load.h"
#include "core/families/classifier.h"
#include "core/families/families.h"
#include "core/families/machine_memory.h"
#include "core/families/model_files.h"
#include "core/families/settings.h"
#include "core/families/supported.h"
#include "core/families/vit.h"
#include "core/io/files.h"
#include "core/io/unicode.h"

namespace attnlab {
namespace {

struct Family {
    Blueprint (*read)(const ModelConfig&, ModelWeights&);
    std::string_view settings;
    bool hasWindows = false;
};

Family familyOf(const std::string& type) {
    static const std::map<std::string, Family> families{{"bert", {readBert, "bert"}},
                                                        {"distilbert", {readDistilBert, "distilbert"}},
                                                        {"gpt2", {readGpt2, "gpt2"}},
                                                        {"llama", {readLlama, "llama"}},
                                                        {"qwen2", {readQwen2, "qwen2"}},
                                                        {"roberta", {readRoberta, "roberta"}},
                                                        {"t5", {readT5, "t5"}},
                                                        {"xlm-roberta", {readXlmRoberta, "roberta"}},
                                                        {"bart", {readBart, "bart"}},
                                                        {"gemma3_text", {readGemma3, "gemma3", true}},
                                                        {"gpt_neox", {readGptNeoX, "gpt-neox"}},
                                                        {"marian", {readMarian, "marian"}},
                                                        {"mpnet", {readMpNet, "mpnet"}},
                                                        {"qwen3", {readQwen3, "qwen3"}},
                                                        {"vit", {readVit, "vit"}},
                                                        {"dinov2", {readDinov2, "dinov2"}}};
    if (families.contains(type))
        return families.at(type);
    std::string known;
    for (const auto& [name, family] : families)
        known += (known.empty() ? "" : ", ") + name;
    throw Error("Models of type “%1” are not supported. These types are: %2.", excerptOf(type), known);
}

/// Throws an Error for a setting under which the attention would not be what is computed here.
Family checkedFamily(const ModelConfig& config) {
    const Family family = familyOf(config.text("model_type"));
    requireKnownSettings(config, family.settings);
    if (config.hasNull("is_causal")) // Which transformers takes for false.
        config.refuse("is_causal");
    for (const std::string& type : config.texts("layer_types"))
        if (type != "full_attention" && !family.hasWindows)
            config.refuse("layer_types");
    return family;
}

bool namesLanguageModel(const ModelConfig& config) {
    return std::ranges::any_of(config.texts("architectures"), [](const std::string& name) {
        return name.ends_with("LM") || name.ends_with("LMHeadModel") ||
               name.ends_with("ForConditionalGeneration");
    });
}

/// The most tokens whose trace fits in 4 GiB and in half the spare memory, and never more than a heatmap can
/// show.
int tokensThatFit(const ModelInfo& info, std::uint64_t spareMemory) {
    const double budget = std::min(4.0 * (1 << 30), static_cast<double>(spareMemory) / 2);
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
                        const ModelConfig& config, std::uint64_t memory, const StopRequested& stop) {
    const Family family = checkedFamily(config);
    ModelWeights weights(folder);
    Blueprint blueprint = family.read(config, weights);
    readClassifier(config, weights, blueprint);
    requireMemoryFor(name, weights.bytes(), memory);
    auto& [info, layers, vocabulary] = blueprint;
    info.name = name;
    info.parameters = weights.parameters();
    completeInfo(info, layers);
    info.maxTokens = std::min(info.maxTokens, tokensThatFit(info, memory - weights.bytes()));
    vocabulary.unreadClassifier = weights.hasClassifier();
    vocabulary.unmasked = info.decoderLayers > 0 && !config.flag("is_causal", true);

    std::error_code ignored;
    const std::filesystem::path generation = folder / "generation_config.json";
    if (info.decoderLayers > 0 && info.predictsWords)
        readGeneration(exists(generation, ignored) ? ModelConfig(generation) : config, vocabulary);

    throwIfStopped(stop);
    if (info.picture) {
        readPreprocessor(folder, blueprint);
    } else {
        vocabulary.source = vocabulary.target = loadPretrainedTokenizer(folder);
        if (std::unique_ptr<Tokenizer> own = loadTargetTokenizer(folder))
            vocabulary.target = std::move(own);
    }
    throwIfStopped(stop);
    vocabulary.chat = ChatTemplate::in(folder);
    info.hasChatTemplate = vocabulary.chat.has_value();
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

ModelPtr loadFolder(const std::filesystem::path& folder, std::uint64_t memory, const StopRequested& stop) {
    std::error_code ignored;
    if (exists(folder / "adapter_config.json", ignored))
        throw Error(
            "%1 holds an adapter (adapter_config.json), which is not supported. Merge it in Python with "
            "model.merge_and_unload().save_pretrained(new_folder).",
            pathText(folder));
    if (!exists(folder / "config.json", ignored))
        throw Error("%1 is not a model's folder: it has no config.json.", pathText(folder));
    const ModelConfig config(folder / "config.json");
    throwIfStopped(stop);
    const std::string name = modelNameOf(folder);
    const bool bundled = config.has("source_vocabulary") && !config.has("model_type");
    return bundled ? loadBundled(folder, name, config) : loadCheckpoint(folder, name, config, memory, stop);
}

} // namespace

void requireLoadableConfig(std::string_view configText, const std::string& name) {
    const std::string file = name + "/config.json";
    const ModelConfig config(parseJsonObject(configText, file), file);
    const Family family = checkedFamily(config);
    ModelWeights shapes(name, namesLanguageModel(config));
    family.read(config, shapes);
}

ModelPtr loadModel(const std::filesystem::path& folder, const StopRequested& stop) {
    return loadModelWithin(machineMemory(), folder, stop);
}

ModelPtr loadModelWithin(std::uint64_t memory, const std::filesystem::path& folder,
                         const StopRequested& stop) {
    const ModelFiles before = modelFilesIn(folder);
    ModelPtr model = loadFolder(folder, memory, stop);
    if (modelFilesIn(folder) != before) // Some files may be the old ones, and some the new.
        throw Error("%1 has changed since it was opened. Open it again once it is fully written.",
                    pathText(folder));
    return model;
}

} // namespace attnlab
