#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/model/model.h"
#include "core/text/pretrained/load.h"
#include "core/trace/analysis.h"
#include "tests/fuzz/target.h"

#include <algorithm>

namespace attnlab::fuzz {
namespace {

const std::vector<std::string> tokenizerFiles{"tokenizer_config.json",
                                              "special_tokens_map.json",
                                              "added_tokens.json",
                                              "tokenizer.json",
                                              "vocab.json",
                                              "merges.txt",
                                              "vocab.txt",
                                              "spiece.model",
                                              "sentencepiece.bpe.model",
                                              "source.spm",
                                              "target.spm"};
constexpr std::string_view messyText = "The  ﬁne cafe\u0301, 42 l’été\n魑🙂 <mask>[MASK]</s>";

std::vector<std::filesystem::path> foldersIn(const char* parent) {
    std::vector<std::filesystem::path> folders;
    for (const std::filesystem::path& entry : std::filesystem::directory_iterator(parent))
        if (is_directory(entry))
            folders.push_back(entry);
    std::ranges::sort(folders);
    return folders;
}

void encodeAndDecode(const Tokenizer& reader, std::string_view words) {
    std::vector<int> ids;
    for (const Token& token : reader.encodeInput(words, std::nullopt)) {
        require(token.id >= 0 && token.id < reader.size(), "a token is in the vocabulary");
        require(!token.text.empty() && validUtf8(token.text) == token.text, "a token has a label");
        ids.push_back(token.id);
    }
    require(reader.tokens(ids).size() == ids.size(), "each id has a token");
    const std::string decoded = reader.decode(ids);
    require(validUtf8(decoded) == decoded, "decoded text is UTF-8");
}

void runTokenizer(std::string_view input) {
    const auto loaded = loadPretrainedTokenizer(asFolder(input, tokenizerFiles));
    encodeAndDecode(*loaded, messyText);
    loaded->encodeInput("one", "two\xFF");
    loaded->token(loaded->size());
}

Inputs tokenizerSeeds() {
    Inputs seeds;
    for (const char* parent : {"tests/fixtures/tokenizers", "tests/fixtures/families"})
        for (const std::filesystem::path& folder : foldersIn(parent))
            seeds.push_back(packedFolder(folder, tokenizerFiles));
    return seeds;
}

/// The first byte picks the tokenizer, and the rest is what the user typed.
void runText(std::string_view input) {
    static const auto all = [] {
        std::vector<std::shared_ptr<const Tokenizer>> loaded;
        for (const char* name : {"resources/models/zh-en-seq2seq", "resources/models/en-fr-seq2seq"}) {
            const ModelPtr bundled = loadModel(name);
            loaded.emplace_back(bundled, &bundled->sourceTokenizer());
            loaded.emplace_back(bundled, &bundled->targetTokenizer());
        }
        for (const std::filesystem::path& folder : foldersIn("tests/fixtures/tokenizers"))
            loaded.push_back(loadPretrainedTokenizer(folder));
        return loaded;
    }();
    if (!input.empty())
        encodeAndDecode(*all[static_cast<unsigned char>(input[0]) % all.size()], input.substr(1));
}

Inputs textSeeds() {
    Inputs seeds;
    for (char choice = 0; choice < 18; ++choice)
        seeds.push_back(choice + std::string(messyText));
    return seeds;
}

const std::vector<std::filesystem::path>& tinyCheckpoints() {
    static const std::vector<std::filesystem::path> folders = foldersIn("tests/fixtures/families");
    return folders;
}

/// The first byte picks a checkpoint, and the rest stands in for its config.json.
void runModel(std::string_view input) {
    if (input.empty())
        return;
    const std::filesystem::path folder = asFile("config.json", input.substr(1)).parent_path();
    const std::size_t choice = static_cast<unsigned char>(input[0]) % tinyCheckpoints().size();
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(tinyCheckpoints()[choice]))
        if (file.filename() != "config.json")
            copy_file(file, folder / file.filename());
    const ModelPtr loaded = loadModel(folder);
    Request request{.text = "a car"};
    if (loaded->info().decoderLayers > 0 && loaded->info().predictsWords)
        request.generate = 2;
    const TracePtr trace = loaded->run(request);
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        for (const Head head : headsOf(*trace, kind))
            require(trace->matrix(siteOf(head, Stage::Weights)).allFinite(), "weights are finite");
}

Inputs modelSeeds() {
    Inputs seeds;
    for (const std::filesystem::path& folder : tinyCheckpoints())
        seeds.push_back(static_cast<char>(seeds.size()) + readFile(folder / "config.json"));
    return seeds;
}

} // namespace

const Target tokenizer{"tokenizer", runTokenizer, tokenizerSeeds};
const Target text{"text", runText, textSeeds};
const Target model{"model", runModel, modelSeeds};

} // namespace attnlab::fuzz
