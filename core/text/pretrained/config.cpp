// transformers doesn't run a tokenizer.json as it stands: it takes the vocabulary from there, and lets the
// tokenizer's class and tokenizer_config.json set the steps around it. This file does the same.

#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/description.h"

#include <algorithm>
#include <map>

namespace attnlab {
namespace {

/// "bert" for BertTokenizerFast. Without a class in either config, the model's type tells.
std::string tokenizerFamily(const std::filesystem::path& folder, const Json& config) {
    std::string name = optionIn<std::string>(config, "tokenizer_class", "");
    for (const char* key : {"tokenizer_class", "model_type"})
        if (name.empty())
            name = optionIn<std::string>(tokenizerConfigIn(folder / "config.json"), key, "");
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    name = name.substr(0, name.find("Tokenizer"));
    for (char& c : name)
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return name;
}

class TokenizerSetup {
public:
    TokenizerSetup(TokenizerDescription& description, Json config)
        : description_(description), pipeline_(description.pipeline), config_(std::move(config)) {
        for (const Json& token : optionIn(pipeline_, "added_tokens"))
            added_[token.at("content").get<std::string>()] = token;
        for (const auto& entry : optionIn(config_, "added_tokens_decoder").items()) {
            Json& token = added_[entry.value().at("content").get<std::string>()] = entry.value();
            token["id"] = Json::parse(entry.key(), nullptr, false);
        }
    }

    void addPlainTokens(const Json& idsByText) {
        for (const auto& entry : idsByText.items())
            added_.try_emplace(entry.key(), Json{{"id", entry.value()}, {"content", entry.key()}});
    }

    /// False for a class that isn't known here, or that doesn't go with the file's model.
    bool follow(const std::string& family) {
        const Json& model = optionIn(pipeline_, "model");
        const bool bytePairs = !description_.merges.empty();
        const bool unigram = !description_.scores.empty();
        if (description_.cutting)
            marian();
        else if ((family == "bert" || family == "distilbert") && !bytePairs && !unigram)
            bert();
        else if (family == "mpnet" && !bytePairs && !unigram)
            mpNet();
        else if (family == "gptneox" && bytePairs)
            gptNeoX();
        else if ((family == "gemma" || family == "gemma3text") && bytePairs)
            gemma();
        else if (family == "gpt2" && bytePairs)
            gpt2();
        else if ((family == "roberta" || family == "bart") && bytePairs)
            roberta();
        else if ((family == "qwen2" || family == "qwen3") && bytePairs)
            qwen2();
        else if (family == "llama" && bytePairs && optionIn(model, "byte_fallback", false))
            llama();
        else if (family == "t5" && unigram)
            t5();
        else if (family == "xlmroberta" && unigram)
            xlmRoberta();
        else
            return false;
        return true;
    }

    void finish() {
        for (const char* role :
             {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token"})
            addSpecial(optionIn(config_, role));
        for (const auto& entry : config_.items()) // Such as image_token.
            if (entry.key().ends_with("_token") &&
                (entry.value().is_string() || entry.value().contains("content")))
                addSpecial(entry.value());
        for (const char* list : {"additional_special_tokens", "extra_special_tokens"})
            for (const Json& token : optionIn(config_, list))
                addSpecial(token);
        description_.splitsSpecialTokens = optionIn(config_, "split_special_tokens", false);
        pipeline_["added_tokens"] = Json::array();
        for (const auto& [text, token] : added_)
            pipeline_["added_tokens"].push_back(token);
    }

private:
    /// A token that is in no file gets the next free id.
    Json addSpecial(const Json& given) {
        if (given.is_null())
            return given;
        Json token = given.is_object() ? given : Json{{"content", given}};
        const auto text = token.at("content").get<std::string>();
        if (!added_.contains(text) && !text.empty()) {
            auto id = std::ranges::find(description_.pieces, text) - description_.pieces.begin();
            if (id == std::ssize(description_.pieces))
                for (const auto& [other, entry] : added_)
                    id = std::max<std::ptrdiff_t>(id, std::ptrdiff_t{entry.at("id").get<int>()} + 1);
            token["id"] = id;
            token["special"] = true;
            added_[text] = token;
        }
        return text.empty() ? Json() : Json::array({text, added_[text].at("id")});
    }

    /// The text and id of the token in a role.
    Json special(const char* role, const char* usual) {
        config_.emplace(role, usual);
        return addSpecial(config_[role]);
    }

    void splitAsBert() {
        Json normalizer = optionIn(pipeline_, "normalizer");
        if (optionIn(normalizer, "type") != "BertNormalizer")
            normalizer = {{"type", "BertNormalizer"}};
        for (const auto& [from, to] : {std::pair("do_lower_case", "lowercase"),
                                       {"strip_accents", "strip_accents"},
                                       {"tokenize_chinese_chars", "handle_chinese_chars"}})
            if (config_.contains(from))
                normalizer[to] = config_[from];
        pipeline_["normalizer"] = normalizer;
        pipeline_["pre_tokenizer"] = {{"type", "BertPreTokenizer"}};
        pipeline_["model"].emplace("unk_token", special("unk_token", "[UNK]").at(0));
    }

    void mpNet() {
        splitAsBert();
        frameAsRoberta("cls_token", "sep_token");
    }

    void bert() {
        splitAsBert();
        special("pad_token", "[PAD]");
        special("mask_token", "[MASK]");
        pipeline_["post_processor"] = {{"type", "BertProcessing"},
                                       {"cls", special("cls_token", "[CLS]")},
                                       {"sep", special("sep_token", "[SEP]")}};
    }

    Json byteLevel(bool splits) const {
        return {{"type", "ByteLevel"},
                {"add_prefix_space", optionIn(config_, "add_prefix_space", false)},
                {"use_regex", splits}};
    }

    /// A tokenizer.json has a frame of its own, which these options don't change.
    void frameAsConfigured(const Json& start, const Json& end) {
        if (!pipeline_.contains("pre_tokenizer"))
            frameEachText(optionIn(config_, "add_bos_token", false) ? start : Json(),
                          optionIn(config_, "add_eos_token", false) ? end : Json(), 1);
    }

    void gpt2() {
        const Json start = special("bos_token", "<|endoftext|>");
        frameAsConfigured(start, special("eos_token", "<|endoftext|>"));
        pipeline_["pre_tokenizer"] = byteLevel(true);
    }

    void gptNeoX() {
        special("pad_token", "<|padding|>");
        pipeline_["normalizer"] = {{"type", "NFC"}};
        pipeline_["post_processor"] = nullptr;
        gpt2();
    }

    void gemma() {
        pipeline_["normalizer"] = {{"type", "Replace"}, {"pattern", {{"String", " "}}}, {"content", "▁"}};
        pipeline_["pre_tokenizer"] = nullptr;
    }

    void marian() {
        pipeline_["model"]["unk_token"] = special("unk_token", "<unk>").at(0);
        special("pad_token", "<pad>");
        frameEachText(nullptr, special("eos_token", "</s>"), 0);
    }

    void roberta() {
        pipeline_["pre_tokenizer"] = byteLevel(true);
        frameAsRoberta("cls_token", "sep_token");
    }

    void xlmRoberta() {
        splitAsSentencePiece(optionIn(config_, "add_prefix_space", true));
        frameAsRoberta("bos_token", "eos_token");
    }

    void frameAsRoberta(const char* startRole, const char* endRole) {
        special("unk_token", "<unk>");
        special("pad_token", "<pad>");
        special("mask_token", "<mask>");
        pipeline_["post_processor"] = {{"type", "RobertaProcessing"},
                                       {"cls", special(startRole, "<s>")},
                                       {"sep", special(endRole, "</s>")}};
    }

    void qwen2() {
        constexpr const char* words =
            R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
        const Json split = {{"type", "Split"}, {"pattern", {{"Regex", words}}}, {"behavior", "Isolated"}};
        const Json start = addSpecial(optionIn(config_, "bos_token"));
        frameAsConfigured(start, special("eos_token", "<|endoftext|>"));
        pipeline_["normalizer"] = {{"type", "NFC"}};
        pipeline_["pre_tokenizer"] = {{"type", "Sequence"},
                                      {"pretokenizers", Json::array({split, byteLevel(false)})}};
    }

    void llama() {
        const char* scheme = !optionIn(config_, "add_prefix_space", true) ? "never"
                             : optionIn(config_, "legacy", false)         ? "always"
                                                                          : "first";
        pipeline_["normalizer"] = nullptr;
        pipeline_["pre_tokenizer"] = {{"type", "Metaspace"}, {"prepend_scheme", scheme}, {"split", false}};
    }

    void splitAsSentencePiece(bool spaceFirst) {
        for (const Json& step : Json(optionIn(optionIn(pipeline_, "normalizer"), "normalizers")))
            if (optionIn(step, "type") == "Precompiled")
                pipeline_["normalizer"] = step;
        const Json metaspace = {{"type", "Metaspace"}, {"add_prefix_space", spaceFirst}};
        pipeline_["pre_tokenizer"] = {
            {"type", "Sequence"}, {"pretokenizers", Json::array({{{"type", "WhitespaceSplit"}}, metaspace})}};
    }

    void t5() {
        if (!pipeline_.contains("pre_tokenizer"))
            addSentinels();
        splitAsSentencePiece(true);
        special("unk_token", "<unk>");
        special("pad_token", "<pad>");
        frameEachText(nullptr, special("eos_token", "</s>"), 0);
    }

    /// T5's <extra_id_N> follow the SentencePiece vocabulary, counting down.
    void addSentinels() {
        constexpr int most = 10000;
        const int count = optionIn(config_, "extra_ids", 100);
        if (count < 0 || count > most)
            refuseTokenizerOption("extra_ids", count);
        for (int i = count - 1; i >= 0; --i) {
            const std::string text = "<extra_id_" + std::to_string(i) + ">";
            added_.try_emplace(
                text, Json{{"id", description_.pieces.size()}, {"content", text}, {"special", true}});
            description_.setPiece(description_.pieces.size(), text);
            description_.scores.push_back(0);
        }
    }

    void frameEachText(const Json& before, const Json& after, int secondSegment) {
        Json frame = {{"type", "TemplateProcessing"}};
        int segment = 0;
        const auto addMark = [&](const Json& token) {
            if (token.is_null())
                return;
            frame["special_tokens"][token[0].get<std::string>()]["ids"] = Json::array({token[1]});
            frame["pair"].push_back({{"SpecialToken", {{"id", token[0]}, {"type_id", segment}}}});
        };
        for (const char* text : {"A", "B"}) {
            frame["single"] = Json(optionIn(frame, "pair")); // What is there once the first text is framed.
            addMark(before);
            frame["pair"].push_back({{"Sequence", {{"id", text}, {"type_id", segment}}}});
            addMark(after);
            segment = secondSegment;
        }
        pipeline_["post_processor"] = frame;
    }

    TokenizerDescription& description_;
    Json& pipeline_;
    Json config_;
    std::map<std::string, Json> added_;
};

} // namespace

void applyTokenizerConfig(const std::filesystem::path& folder, TokenizerDescription& description) {
    Json config = tokenizerConfigIn(folder / "tokenizer_config.json");
    const bool older = !config.contains("added_tokens_decoder");
    if (older)
        config.update(tokenizerConfigIn(folder / "special_tokens_map.json"));
    const std::string family = tokenizerFamily(folder, config);
    const bool hasPipeline = description.pipeline.contains("pre_tokenizer");

    TokenizerSetup setup(description, config);
    if (older)
        setup.addPlainTokens(tokenizerConfigIn(folder / "added_tokens.json"));
    if (!setup.follow(family) && !hasPipeline)
        throw Error("A tokenizer of type “%1” can only be read from tokenizer.json. Save it again with "
                    "tokenizer.save_pretrained(folder).",
                    excerptOf(family));
    setup.finish();
}

} // namespace attnlab
