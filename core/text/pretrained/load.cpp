#include "core/text/pretrained/load.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/added_tokens.h"
#include "core/text/pretrained/byte_alphabet.h"
#include "core/text/pretrained/readable.h"
#include "core/text/pretrained/subwords.h"

#include <algorithm>

namespace attnlab {
namespace {

bool hasStep(const Json& step, std::string_view type) {
    return optionIn(step, "type") == type ||
           std::ranges::any_of(optionIn(step, "pretokenizers"),
                               [&](const Json& inner) { return hasStep(inner, type); });
}

/// The pipeline of Hugging Face's tokenizers library: added tokens, normaliser, words, subwords, frame.
class PretrainedTokenizer final : public Tokenizer, public TellsMerges {
public:
    explicit PretrainedTokenizer(TokenizerDescription description)
        : normalize_(normalizerOf(optionIn(description.pipeline, "normalizer"))),
          splitWords_(preTokenizerOf(optionIn(description.pipeline, "pre_tokenizer"))),
          frames_(framesOf(optionIn(description.pipeline, "post_processor"))),
          byteLevel_(hasStep(optionIn(description.pipeline, "pre_tokenizer"), "ByteLevel")),
          added_(addedTokensOf(optionIn(description.pipeline, "added_tokens"))),
          model_(subwordModelOf(description)), mark_(model_->continuationMark()) {
        for (auto [id, token] : added_) {
            if (token.special && description.splitsSpecialTokens)
                continue;
            token.content = token.normalized ? normalize_(token.content) : token.content;
            (token.normalized ? inNormalizedText_ : inRawText_).add(token);
        }
        for (const auto& frame : {frames_.single, frames_.pair})
            for (const FrameSlot& slot : frame)
                if (slot.id < 0 || slot.id >= size() || slot.segment < 0)
                    refuseTokenizerOption("post_processor: id", slot.id);
    }

    std::vector<Token> encode(std::string_view text) const override { return labelled(subwordsOf(text)); }

    std::optional<MergeHistory> mergesIn(std::string_view text) const override {
        if (!model_->joinsPairs())
            return std::nullopt;
        MergeHistory history;
        for (const Subword& symbol : subwordsOf(text, &history.merges))
            history.symbols.push_back(rawToken(symbol).text);
        return history;
    }

    std::vector<Token> encodeInput(std::string_view text,
                                   std::optional<std::string_view> second) const override {
        std::vector<Token> input;
        for (const FrameSlot& slot : second ? frames_.pair : frames_.single) {
            const bool special = slot.holds == FrameSlot::Holds::Special;
            const std::string_view source =
                slot.holds == FrameSlot::Holds::FirstText ? text : second.value_or("");
            for (Token& next : special ? std::vector{token(slot.id)} : encode(source)) {
                next.special = next.special || special;
                next.segment = slot.segment;
                input.push_back(std::move(next));
            }
        }
        return input;
    }

    std::string decode(std::span<const int> ids) const override {
        std::string text;
        for (const int id : ids) {
            const Token raw = rawToken({id});
            if (raw.special || raw.unknown)
                continue;
            if (continuesWord(id))
                text += raw.text.substr(mark_->size());
            else
                text += (mark_ && raw.text.find_first_of(".,?!") != 0 ? " " : "") + raw.text;
        }
        // WordPiece and SentencePiece put a space before every word, the first included.
        return validUtf8(!byteLevel_ && text.starts_with(' ') ? text.substr(1) : text);
    }

    Token token(int id) const override { return labelled({{id}})[0]; }

    std::vector<Token> tokens(std::span<const int> ids) const override {
        std::vector<Subword> subwords;
        for (const int id : ids)
            subwords.push_back({id});
        return labelled(subwords);
    }

    int size() const override {
        return std::max(static_cast<int>(model_->pieces().size()),
                        added_.empty() ? 0 : added_.rbegin()->first + 1);
    }

private:
    /// With `merges`, they are listed there and not made.
    std::vector<Subword> subwordsOf(std::string_view text, std::vector<MergeStep>* merges = nullptr) const {
        checkTokenizerText(text.size());
        requireFewMarks(text);
        const std::string valid = validUtf8(text);
        std::vector<Subword> subwords;
        for (const auto& part : inRawText_.split(valid)) {
            if (part.id)
                subwords.push_back({*part.id});
            else
                appendPlainText(normalize_(part.text), subwords, merges);
        }
        return subwords;
    }

    void appendPlainText(const std::string& normalized, std::vector<Subword>& subwords,
                         std::vector<MergeStep>* merges) const {
        for (const auto& part : inNormalizedText_.split(normalized)) {
            if (part.id)
                subwords.push_back({*part.id});
            else
                for (const std::string& word : splitWords_(part.text, subwords.empty()))
                    merges != nullptr ? model_->appendUnmerged(word, subwords, *merges)
                                      : model_->append(word, subwords);
            checkTokenizerText(subwords.size());
        }
    }

    std::string pieceOf(int id) const {
        return id >= 0 && id < std::ssize(model_->pieces()) ? model_->pieces()[static_cast<std::size_t>(id)]
                                                            : "";
    }

    bool continuesWord(int id) const {
        return mark_ && !added_.contains(id) && pieceOf(id).starts_with(*mark_) && pieceOf(id) != *mark_;
    }

    /// Its text is the bytes it stands for. A model's table may have rows that no token uses.
    Token rawToken(const Subword& subword) const {
        Token raw{.id = subword.id, .unknown = subword.id == model_->unknownId()};
        const auto added = added_.find(subword.id);
        if (added != added_.end() && subword.unknownText.empty()) {
            // Gemma's runs of spaces are added tokens.
            const std::string& content = added->second.content;
            raw.text = byteLevel_ || mark_ || added->second.special ? content : fromSentencePiece(content);
            raw.special = added->second.special && !raw.unknown;
        } else {
            const std::string piece = subword.unknownText.empty() ? pieceOf(subword.id) : subword.unknownText;
            raw.text = byteLevel_ ? fromByteAlphabet(piece) : mark_ ? piece : fromSentencePiece(piece);
        }
        if (raw.text.empty())
            return {.id = subword.id, .text = "⟨#" + std::to_string(subword.id) + "⟩", .special = true};
        return raw;
    }

    std::vector<Token> labelled(const std::vector<Subword>& subwords) const {
        std::vector<Token> tokens;
        for (const Subword& subword : subwords)
            tokens.push_back(rawToken(subword));
        makeReadable(tokens);
        if (mark_)
            for (Token& token : tokens)
                token.continues = continuesWord(token.id);
        return tokens;
    }

    Normalizer normalize_;
    PreTokenizer splitWords_;
    InputFrames frames_;
    bool byteLevel_;
    std::map<int, AddedToken> added_;
    std::unique_ptr<SubwordModel> model_;
    std::optional<std::string> mark_;
    AddedTokenFinder inRawText_;
    AddedTokenFinder inNormalizedText_;
};

std::unique_ptr<Tokenizer> loadTokenizerOfSide(const std::filesystem::path& folder, bool target) {
    try {
        std::error_code ignored;
        const bool whole = exists(folder / "tokenizer.json", ignored);
        TokenizerDescription description = target  ? readMarianFiles(folder, true)
                                           : whole ? readTokenizerJson(folder / "tokenizer.json")
                                                   : readOlderTokenizerFiles(folder);
        if (whole)
            description.pipeline.emplace("pre_tokenizer", nullptr);
        applyTokenizerConfig(folder, description);
        return std::make_unique<PretrainedTokenizer>(std::move(description));
    } catch (const Json::exception& fault) {
        const std::string_view reason = fault.what();
        throw Error("The tokenizer files in %1 are malformed: %2", pathText(folder),
                    validUtf8(reason.substr(reason.find(']') + 2)));
    }
}

} // namespace

std::unique_ptr<Tokenizer> describedTokenizer(TokenizerDescription description) {
    return std::make_unique<PretrainedTokenizer>(std::move(description));
}

std::unique_ptr<Tokenizer> loadPretrainedTokenizer(const std::filesystem::path& folder) {
    return loadTokenizerOfSide(folder, false);
}

std::unique_ptr<Tokenizer> loadTargetTokenizer(const std::filesystem::path& folder) {
    std::error_code ignored;
    const bool own = exists(folder / "source.spm", ignored) && !exists(folder / "tokenizer.json", ignored);
    return own ? loadTokenizerOfSide(folder, true) : nullptr;
}

} // namespace attnlab
