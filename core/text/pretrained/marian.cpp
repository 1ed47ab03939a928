// Marian's tokenizer runs SentencePiece itself, not the tokenizers library's imitation, and then looks each
// piece up in a vocabulary of its own.

#include "core/io/base64.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/charsmap.h"
#include "core/text/pretrained/pattern.h"
#include "core/text/pretrained/subwords.h"

namespace attnlab {
namespace {

class MarianModel final : public SubwordModel {
public:
    explicit MarianModel(TokenizerDescription& description) : SubwordModel(std::move(description.pieces)) {
        TokenizerDescription& cutting = *description.cutting;
        for (const auto& [flag, usual] : {std::pair("treat_whitespace_as_suffix", false),
                                          {"byte_fallback", false},
                                          {"add_dummy_prefix", true},
                                          {"remove_extra_whitespaces", true},
                                          {"escape_whitespaces", true}})
            if (optionIn(optionIn(cutting.pipeline, "sentencepiece"), flag, usual) != usual)
                refuseTokenizerOption(flag, !usual);
        if (const Json& rules = optionIn(cutting.pipeline, "normalizer"); !rules.is_null())
            rules_.emplace(fromBase64(rules.at("precompiled_charsmap").get<std::string>()));
        for (const Json& token : optionIn(cutting.pipeline, "added_tokens"))
            if (token.at("special").get<bool>()) // SentencePiece never finds <s> in a text.
                cutting.pieces.at(token.at("id").get<std::size_t>()).clear();
        cutting.pipeline["model"]["single_precision"] = true;
        cutter_ = unigramModel(cutting);
        unknownId_ = idOf(optionIn<std::string>(description.pipeline.at("model"), "unk_token", "<unk>"));
    }

    void append(std::string_view text, std::vector<Subword>& subwords) const override {
        // The language to translate into, such as >>fra<<.
        if (const std::size_t end = text.find("<<");
            text.starts_with(">>") && end != std::string_view::npos) {
            subwords.push_back(lookedUp(text.substr(0, end + 2)));
            text.remove_prefix(end + 2);
        }
        std::vector<Subword> cuts;
        cutter_->append(normalized(text), cuts);
        for (const Subword& cut : cuts)
            subwords.push_back(
                lookedUp(cut.unknownText.empty() ? cutter_->pieces()[cut.id] : cut.unknownText));
    }

private:
    Subword lookedUp(std::string_view piece) const {
        const std::optional<int> id = idOf(piece);
        return id ? Subword{*id} : unknown(piece);
    }

    /// With ▁ before the first word and for each run of spaces, and with none at the end.
    std::string normalized(std::string_view text) const {
        constexpr std::string_view mark = "▁";
        std::string result(mark);
        for (bool afterSpace = true; !text.empty();) {
            const std::size_t character = firstCharacter(text).length;
            const CharsMap::Rule rule =
                (rules_ ? rules_->ruleFor(text, CharsMap::Match::Longest) : std::nullopt)
                    .value_or(CharsMap::Rule{character, text.substr(0, character)});
            for (const char c : rule.replacement) {
                if (c != ' ')
                    result += c;
                else if (!afterSpace)
                    result += mark;
                afterSpace = c == ' ';
            }
            text.remove_prefix(rule.length);
            checkTokenizerText(result.size());
        }
        while (result.ends_with(mark))
            result.resize(result.size() - mark.size());
        return validUtf8(result);
    }

    std::optional<CharsMap> rules_;
    std::unique_ptr<SubwordModel> cutter_;
};

} // namespace

TokenizerDescription readMarianFiles(const std::filesystem::path& folder, bool target) {
    const bool separate =
        target && optionIn(tokenizerConfigIn(folder / "tokenizer_config.json"), "separate_vocabs", false);
    TokenizerDescription description =
        readVocabJson(folder / (separate ? "target_vocab.json" : "vocab.json"));
    description.pipeline["model"] = Json::object();
    description.cutting = std::make_unique<TokenizerDescription>(
        readSentencePiece(folder / (target ? "target.spm" : "source.spm")));
    return description;
}

std::unique_ptr<SubwordModel> marianModel(TokenizerDescription& description) {
    return std::make_unique<MarianModel>(description);
}

} // namespace attnlab
