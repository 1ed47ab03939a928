#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/model/model.h"
#include "core/text/pretrained/load.h"
#include "core/trace/analysis.h"
#include "tests/fuzz/target.h"
#include "ui/explore/patching/answers.h"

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
    if (input.empty())
        return;
    const Tokenizer& reader = *all[static_cast<unsigned char>(input[0]) % all.size()];
    encodeAndDecode(reader, input.substr(1));
    accepts([&] {
        for (const Token& token : explore::answerTokens(reader, "It is", textOfBytes(input.substr(1, 20))))
            require(token.id >= 0 && token.id < reader.size(), "an answer is in the vocabulary");
    });
}

Inputs textSeeds() {
    Inputs seeds;
    for (char choice = 0; choice < 18; ++choice)
        seeds.push_back(choice + std::string(messyText));
    return seeds;
}

const std::string shardIndex = "model.safetensors.index.json";
const std::vector<std::string> settingsFiles{
    "config.json", "generation_config.json", "preprocessor_config.json",
    shardIndex,    "source.vocab",           "target.vocab"};

const std::vector<std::filesystem::path>& tinyCheckpoints() {
    static const auto all = [] {
        std::vector<std::filesystem::path> folders{"resources/models/en-fr-pocket"};
        for (const char* parent :
             {"tests/fixtures/families", "tests/fixtures/classifiers", "tests/fixtures/pictures"})
            std::ranges::copy(foldersIn(parent), std::back_inserter(folders));
        return folders;
    }();
    return all;
}

void requireLabelsFound(const Classes& classes) {
    for (const std::string& label :
         std::span(classes.labels).first(std::min<std::size_t>(classes.labels.size(), 9)))
        if (const QString name = textOfBytes(label); name == name.trimmed())
            require(textOfBytes(classes.labels.at(
                        mustWork([&] { return explore::answerLabel(classes, name); }))) == name,
                    "a label is found by its name");
}

/// The first byte picks a checkpoint, and the rest stands in for the files that describe it.
void runModel(std::string_view input) {
    if (input.empty())
        return;
    const std::filesystem::path folder = asFolder(input.substr(1), settingsFiles);
    const std::size_t choice = static_cast<unsigned char>(input[0]) % tinyCheckpoints().size();
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(tinyCheckpoints()[choice]))
        if (file.stem() != "expected" && std::ranges::count(settingsFiles, pathText(file.filename())) == 0)
            copy_file(file, folder / file.filename());
    if (exists(folder / shardIndex) && exists(folder / "model.safetensors"))
        rename(folder / "model.safetensors", folder / "shard.safetensors");
    const ModelPtr loaded = loadModel(folder);
    const ModelInfo& info = loaded->info();
    Request request;
    if (info.picture)
        request.picture = Picture{5, 3, std::make_shared<const std::vector<std::uint8_t>>(45, 200)};
    else
        request.text = "a car";
    if (info.decoderLayers > 0 && info.predictsWords)
        request.generate = 2;
    if (info.classes)
        requireLabelsFound(*info.classes);
    const TracePtr trace = loaded->run(request);
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        for (const Head head : headsOf(*trace, kind))
            require(trace->matrix(siteOf(head, Stage::Weights)).allFinite(), "weights are finite");
}

Inputs modelSeeds() {
    Inputs seeds;
    for (const std::filesystem::path& folder : tinyCheckpoints())
        seeds.push_back(static_cast<char>(seeds.size()) + packedFolder(folder, settingsFiles));
    seeds.push_back(seeds.back() + packedFile(shardIndex, R"({"weight_map": {"a": "shard.safetensors"}})"));
    return seeds;
}

} // namespace

const Target tokenizer{"tokenizer", runTokenizer, tokenizerSeeds};
const Target text{"text", runText, textSeeds};
const Target model{"model", runModel, modelSeeds};

} // namespace attnlab::fuzz
