#include "core/training/files/tokenizer_files.h"

#include "core/text/pretrained/byte_alphabet.h"
#include "core/text/pretrained/description.h"
#include "core/text/pretrained/load.h"
#include "core/text/pretrained/steps.h"
#include "core/training/files/learn_byte_pairs.h"

namespace attnlab {
namespace {

/// More changes the commonest pairs very little.
constexpr std::size_t bytesToLearnFrom = 1 << 20;

const Json byteLevelStep{
    {"type", "ByteLevel"}, {"add_prefix_space", false}, {"trim_offsets", false}, {"use_regex", true}};

Json specialTokenJson(int id, const char* text) {
    return {{"id", id},        {"content", text},     {"single_word", false}, {"lstrip", false},
            {"rstrip", false}, {"normalized", false}, {"special", true}};
}

Json frameJson(int id, const char* text, bool after) {
    const auto framed = [&](std::initializer_list<const char*> texts) {
        Json slots = Json::array();
        for (const char* name : texts)
            slots.push_back({{"Sequence", {{"id", name}, {"type_id", 0}}}});
        slots.insert(after ? slots.end() : slots.begin(),
                     Json{{"SpecialToken", {{"id", text}, {"type_id", 0}}}});
        return slots;
    };
    return {{"type", "TemplateProcessing"},
            {"single", framed({"A"})},
            {"pair", framed({"A", "B"})},
            {"special_tokens",
             {{text, {{"id", text}, {"ids", Json::array({id})}, {"tokens", Json::array({text})}}}}}};
}

Json idsOfPieces(const std::vector<std::string>& pieces) {
    Json ids = Json::object();
    for (std::size_t id = 0; id < pieces.size(); ++id)
        ids[pieces[id]] = id;
    return ids;
}

/// Of texts that are evenly spread, if there are too many.
std::map<std::string, int> countedWords(std::span<const std::string_view> texts, const StopRequested& stop) {
    std::size_t bytes = 0;
    for (const std::string_view text : texts)
        bytes += text.size();
    const PreTokenizer split = preTokenizerOf(byteLevelStep);
    // An odd stride takes in both sides of pairs.
    const std::size_t stride = (bytes / bytesToLearnFrom) | 1;
    std::map<std::string, int> counts;
    for (std::size_t i = 0; i < texts.size(); i += stride) {
        throwIfStopped(stop);
        for (const std::string& word : split(texts[i], true))
            ++counts[fromByteAlphabet(word)];
    }
    return counts;
}

} // namespace

LearnedTokenizer learnTokenizer(std::span<const std::string_view> texts, bool translates,
                                const StopRequested& stop) {
    constexpr int start = LearnedTokenizer::start;
    constexpr int end = LearnedTokenizer::end;
    TokenizerDescription description{.pieces = {"<s>", "</s>", "<pad>"}, .splitsSpecialTokens = true};
    for (int byte = 0; byte < 256; ++byte)
        description.pieces.push_back(inByteAlphabet(std::string(1, static_cast<char>(byte))));
    Json merges = Json::array();
    const int room = mostLearnedTokens - static_cast<int>(description.pieces.size());
    for (const auto& [left, right] : learnBytePairs(countedWords(texts, stop), room, stop)) {
        const std::string pair = inByteAlphabet(left) + ' ' + inByteAlphabet(right);
        description.pieces.push_back(inByteAlphabet(left + right));
        description.addMerge(pair);
        merges.push_back(pair);
    }
    description.pipeline = {
        {"version", "1.0"},
        {"added_tokens",
         {specialTokenJson(start, "<s>"), specialTokenJson(end, "</s>"),
          specialTokenJson(LearnedTokenizer::padding, "<pad>")}},
        {"normalizer", {{"type", "NFC"}}},
        {"pre_tokenizer", byteLevelStep},
        {"post_processor", translates ? frameJson(end, "</s>", true) : frameJson(start, "<s>", false)},
        {"decoder", byteLevelStep},
        {"model", {{"type", "BPE"}}}};
    Json file = description.pipeline;
    file["model"]["vocab"] = idsOfPieces(description.pieces);
    file["model"]["merges"] = merges;
    return {describedTokenizer(std::move(description)), file.dump()};
}

// WordPiece, because it writes its tokens with spaces between them.
std::string symbolTokenizerJson(const Tokenizer& symbols) {
    const int count = symbols.size() - 2;
    std::vector<std::string> pieces;
    for (int id = 0; id < count; ++id)
        pieces.push_back(symbols.token(id).text);
    pieces.insert(pieces.end(), {"</s>", "<unk>"});
    const Json characters{
        {"type", "Split"}, {"pattern", {{"Regex", "."}}}, {"behavior", "Isolated"}, {"invert", false}};
    const Json file{
        {"version", "1.0"},
        {"added_tokens", {specialTokenJson(count, "</s>"), specialTokenJson(count + 1, "<unk>")}},
        {"pre_tokenizer",
         {{"type", "Sequence"}, {"pretokenizers", Json::array({{{"type", "WhitespaceSplit"}}, characters})}}},
        {"decoder", {{"type", "WordPiece"}, {"prefix", "##"}, {"cleanup", false}}},
        {"model",
         {{"type", "WordPiece"},
          {"unk_token", "<unk>"},
          {"continuing_subword_prefix", "##"},
          {"max_input_chars_per_word", 100},
          {"vocab", idsOfPieces(pieces)}}}};
    return file.dump();
}

std::string tokenizerConfigJson(std::string_view tokenizerJson, int maxTokens) {
    static const std::map<std::string, const char*> roles{
        {"<s>", "bos_token"}, {"</s>", "eos_token"}, {"<pad>", "pad_token"}, {"<unk>", "unk_token"}};
    Json config{{"tokenizer_class", "PreTrainedTokenizerFast"},
                {"model_max_length", maxTokens},
                {"model_input_names", Json::array({"input_ids", "attention_mask"})},
                {"clean_up_tokenization_spaces", false},
                {"split_special_tokens", true}};
    const Json tokenizer = Json::parse(tokenizerJson);
    for (const Json& token : tokenizer.at("added_tokens"))
        config[roles.at(token.at("content").get<std::string>())] = token.at("content");
    return config.dump(2) + '\n';
}

} // namespace attnlab
