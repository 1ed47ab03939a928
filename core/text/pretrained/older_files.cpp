#include "core/error.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/description.h"

#include <bit>
#include <map>

namespace attnlab {
namespace {

std::vector<std::string_view> vocabularyLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        if (lines.size() == maxTokenizerSize)
            throw Error("The tokenizer has more than the limit of %1 tokens or merges.", maxTokenizerSize);
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    }
    return lines;
}

TokenizerDescription describedByMerges(const std::filesystem::path& folder) {
    TokenizerDescription description = readVocabJson(folder / "vocab.json");
    const std::string merges = readFile(folder / "merges.txt", maxTextFileBytes);
    for (const std::string_view line : vocabularyLines(merges))
        if (!line.empty() && !line.starts_with("#version"))
            description.addMerge(line);
    description.pipeline["model"] = {{"type", "BPE"}};
    return description;
}

TokenizerDescription describedByWordList(const std::filesystem::path& path) {
    TokenizerDescription description;
    const std::string words = validUtf8(readFile(path, maxTextFileBytes));
    for (const std::string_view line : vocabularyLines(words))
        description.setPiece(description.pieces.size(), std::string(line));
    description.pipeline["model"] = {{"type", "WordPiece"}};
    return description;
}

/// Walks the fields of a Protocol Buffers message. Linking the library for five fields would slow every
/// start.
class ProtoFields {
public:
    explicit ProtoFields(std::string_view message) : rest_(message) {}

    bool next() {
        if (rest_.empty())
            return false;
        enum WireType { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };
        const std::uint64_t tag = varint();
        const std::uint64_t type = tag & 7;
        field = tag >> 3;
        number = type == Varint ? varint() : 0;
        bytes = take(type == Delimited ? varint() : type == Fixed32 ? 4 : type == Fixed64 ? 8 : 0);
        for (std::size_t i = 0; type == Fixed32 && i < 4; ++i)
            number |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
        return true;
    }

    std::uint64_t field = 0;
    std::uint64_t number = 0;
    std::string_view bytes;

private:
    std::string_view take(std::uint64_t size) {
        if (size > rest_.size())
            throw Error("The SentencePiece model is cut off or damaged.");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const auto byte = static_cast<unsigned char>(take(1)[0]);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80)
                break;
        }
        return value;
    }

    std::string_view rest_;
};

/// The field numbers here and below are those of sentencepiece_model.proto.
void addSentencePiece(std::string_view message, TokenizerDescription& description) {
    enum PieceType { Normal = 1, Unknown, Control, UserDefined };
    const std::size_t id = description.pieces.size();
    std::uint64_t type = Normal;
    description.setPiece(id, "");
    description.scores.push_back(0);
    for (ProtoFields piece(message); piece.next();) {
        if (piece.field == 1)
            description.pieces[id] = validUtf8(piece.bytes);
        else if (piece.field == 2)
            description.scores[id] = std::bit_cast<float>(static_cast<std::uint32_t>(piece.number));
        else if (piece.field == 3)
            type = piece.number;
    }
    if (type == Unknown)
        description.pipeline["model"]["unk_id"] = id;
    if (type == Control || type == UserDefined)
        description.pipeline["added_tokens"].push_back({{"id", id},
                                                        {"content", description.pieces[id]},
                                                        {"special", type == Control},
                                                        {"normalized", false}});
}

/// XLM-RoBERTa's ids are fairseq's: four special tokens in place of SentencePiece's three.
TokenizerDescription inFairseqOrder(TokenizerDescription description) {
    std::vector<std::string>& pieces = description.pieces;
    if (pieces.size() < 3 || pieces[0] != "<unk>" || pieces[1] != "<s>" || pieces[2] != "</s>")
        throw Error("The SentencePiece model is cut off or damaged.");
    pieces[0] = "<s>";
    pieces[1] = "<pad>";
    pieces.insert(pieces.begin() + 3, "<unk>");
    description.scores.insert(description.scores.begin() + 3, 0);
    description.pipeline["model"]["unk_id"] = 3;
    description.pipeline.erase("added_tokens");
    return description;
}

} // namespace

TokenizerDescription readSentencePiece(const std::filesystem::path& path) {
    enum Part { Piece = 1, Trainer, Normalizer };
    const std::map<std::pair<std::uint64_t, std::uint64_t>, const char*> flags{
        {{Trainer, 24}, "treat_whitespace_as_suffix"},
        {{Trainer, 35}, "byte_fallback"},
        {{Normalizer, 3}, "add_dummy_prefix"},
        {{Normalizer, 4}, "remove_extra_whitespaces"},
        {{Normalizer, 5}, "escape_whitespaces"}};
    TokenizerDescription description;
    description.pipeline["model"] = {{"type", "Unigram"}};
    const std::string bytes = readFile(path, maxTextFileBytes);
    for (ProtoFields part(bytes); part.next();) {
        if (part.field == Piece)
            addSentencePiece(part.bytes, description);
        for (ProtoFields option(part.bytes);
             (part.field == Trainer || part.field == Normalizer) && option.next();) {
            if (part.field == Trainer && option.field == 3 && option.number != 1)
                refuseTokenizerOption(pathText(path.filename()) + ": model_type", option.number);
            if (const auto flag = flags.find({part.field, option.field}); flag != flags.end())
                description.pipeline["sentencepiece"][flag->second] = option.number != 0;
            if (part.field == Normalizer && option.field == 2 && !option.bytes.empty())
                description.pipeline["normalizer"] = {{"type", "Precompiled"},
                                                      {"precompiled_charsmap", toBase64(option.bytes)}};
        }
    }
    return description;
}

TokenizerDescription readOlderTokenizerFiles(const std::filesystem::path& folder) {
    std::error_code ignored;
    if (exists(folder / "source.spm", ignored))
        return readMarianFiles(folder, false);
    if (exists(folder / "vocab.json", ignored))
        return describedByMerges(folder);
    if (exists(folder / "vocab.txt", ignored))
        return describedByWordList(folder / "vocab.txt");
    if (exists(folder / "spiece.model", ignored))
        return readSentencePiece(folder / "spiece.model");
    if (exists(folder / "sentencepiece.bpe.model", ignored))
        return inFairseqOrder(readSentencePiece(folder / "sentencepiece.bpe.model"));
    throw Error(
        "%1 has no tokenizer.json, vocab.json, vocab.txt or spiece.model. Save the tokenizer there with "
        "tokenizer.save_pretrained(folder).",
        pathText(folder));
}

} // namespace attnlab
