#include "core/training/files/checkpoint_files.h"

#include "core/io/json_text.h"
#include "core/training/files/as_marian.h"
#include "core/training/files/tokenizer_files.h"

#include <bit>

namespace attnlab {
namespace {

std::string safetensorsOf(const std::vector<Parameter>& tensors, int step) {
    static_assert(std::endian::native == std::endian::little && Matrix::IsRowMajor);
    Json header{{"__metadata__", {{"format", "pt"}, {"step", std::to_string(step)}}}};
    std::string numbers;
    for (const auto& [name, value, isVector] : tensors) {
        const std::size_t start = numbers.size();
        numbers.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(float));
        header[name] = {
            {"dtype", "F32"},
            {"shape", isVector ? Json::array({value.size()}) : Json::array({value.rows(), value.cols()})},
            {"data_offsets", Json::array({start, numbers.size()})}};
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' '); // So that the numbers are aligned where they are mapped.
    const std::uint64_t length = text.size();
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + text + numbers;
}

Json gpt2ConfigOf(const Dataset& data, const TrainingSettings& settings) {
    return {{"model_type", "gpt2"},
            {"architectures", Json::array({"GPT2LMHeadModel"})},
            {"n_positions", data.maxTokens},
            {"n_embd", settings.width},
            {"n_inner", settings.hidden()},
            {"n_layer", settings.layers},
            {"n_head", settings.heads},
            {"activation_function", "gelu_new"},
            {"layer_norm_epsilon", 1e-5},
            {"attn_pdrop", 0.0},
            {"embd_pdrop", 0.0},
            {"resid_pdrop", 0.0}};
}

Json marianConfigOf(const Dataset& data, const TrainingSettings& settings) {
    Json config{{"model_type", "marian"},
                {"architectures", Json::array({"MarianMTModel"})},
                {"max_position_embeddings", data.maxTokens},
                {"d_model", settings.width},
                {"decoder_vocab_size", data.vocabulary.target->size()},
                {"share_encoder_decoder_embeddings", false},
                {"scale_embedding", true},
                {"activation_function", "relu"},
                {"dropout", 0.0},
                {"forced_eos_token_id", nullptr}};
    for (const std::string side : {"encoder", "decoder"}) {
        config[side + "_layers"] = settings.layers;
        config[side + "_attention_heads"] = settings.heads;
        config[side + "_ffn_dim"] = settings.hidden();
    }
    return config;
}

Json generationConfigOf(const TrainingData& data, const TrainingSettings& settings) {
    const int end = data.vocabulary.target->size() - 2; // A toy task's.
    const bool toy = data.examples == 0;
    Json config{{"bos_token_id", toy ? end : LearnedTokenizer::start},
                {"eos_token_id", toy ? end : LearnedTokenizer::end},
                {"pad_token_id", toy ? end : LearnedTokenizer::padding},
                // Without the mask each new token changes the rows before it.
                {"use_cache", settings.mask}};
    if (data.pairs)
        config["decoder_start_token_id"] = data.vocabulary.start;
    return config;
}

} // namespace

std::string trainingRecord(const TrainingData& data, const TrainingSettings& settings) {
    const Json record{{"made_by", "attnlab train"},
                      {"data", data.origin},
                      {"layers", settings.layers},
                      {"heads", settings.heads},
                      {"width", settings.width},
                      {"feed_forward", settings.feedForward},
                      {"positions", settings.positions},
                      {"mask", settings.mask},
                      {"learning_rate", settings.learningRate},
                      {"batch", settings.batch},
                      {"steps", settings.steps},
                      {"seed", settings.seed}};
    return record.dump(2) + '\n';
}

std::vector<CheckpointFile> checkpointFiles(const TrainingData& data, const Trainer& trainer) {
    const TrainingSettings& settings = trainer.settings();
    const Json generation = generationConfigOf(data, settings);
    Json config = data.pairs ? marianConfigOf(data, settings) : gpt2ConfigOf(data, settings);
    config.update(generation);
    config.update({{"vocab_size", data.vocabulary.source->size()},
                   {"tie_word_embeddings", true},
                   {"dtype", "float32"}});
    if (!settings.mask)
        config["is_causal"] = false;
    return {{trainingRecordName, trainingRecord(data, settings)},
            {"tokenizer.json", data.tokenizerJson},
            {"tokenizer_config.json", tokenizerConfigJson(data.tokenizerJson, data.maxTokens)},
            {"generation_config.json", generation.dump(2) + '\n'},
            {"model.safetensors",
             safetensorsOf(data.pairs ? asMarian(trainer) : trainer.checkpoint(), trainer.stepsDone())},
            {"config.json", config.dump(2) + '\n'}};
}

} // namespace attnlab
