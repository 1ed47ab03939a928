#include "core/text/pretrained/description.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/json_builder.h"
#include "core/io/unicode.h"

namespace attnlab {
namespace {

/// Builds the JSON tree, but sends the vocabulary and the merges straight to their lists: a tree of
/// 100,000 nodes would take several times as long to build as to parse.
class DescriptionBuilder final : public JsonBuilder {
public:
    DescriptionBuilder(TokenizerDescription& description, std::string_view text, std::string file,
                       bool onlyVocabulary)
        : JsonBuilder(description.pipeline, text, std::move(file)), out_(description),
          onlyVocabulary_(onlyVocabulary) {}

    bool number_integer(number_integer_t value) override { return number(value); }
    bool number_float(number_float_t value, const string_t&) override { return number(value); }

    bool number_unsigned(number_unsigned_t value) override {
        if (list_ != List::Vocabulary || listDepth_ != 1)
            return number(value);
        out_.setPiece(value, key_);
        return true;
    }

    bool string(string_t& text) override {
        if (list_ == List::Merges && listDepth_ == 1)
            out_.addMerge(text);
        else if (list_ == List::Merges)
            out_.merges.push_back(text);
        else if (list_ == List::Vocabulary && listDepth_ == 2)
            out_.setPiece(out_.pieces.size(), text);
        else
            return add(text);
        return true;
    }

    bool parse_error(std::size_t at, const std::string&, const Json::exception&) override {
        throw Error("%1 is cut off or is not valid JSON: the fault is at byte %2.", source_, at);
    }

private:
    enum class List { None, Vocabulary, Merges };

    template <class Number>
    bool number(Number value) {
        if (list_ != List::Vocabulary || listDepth_ != 2)
            return add(value);
        out_.scores.push_back(static_cast<double>(value));
        return true;
    }

    bool add(Json value) override {
        if (list_ != List::None || (open_.empty() && !value.is_object()))
            throw Error("%1 has %2 where it doesn't belong.", source_, excerptOf(value.dump()));
        return JsonBuilder::add(std::move(value));
    }

    List listThatStarts() const {
        if (onlyVocabulary_)
            return List::Vocabulary;
        if (open_.size() != 2 || open_.back() != &optionIn(out_.pipeline, "model"))
            return List::None;
        return key_ == "vocab" ? List::Vocabulary : key_ == "merges" ? List::Merges : List::None;
    }

    void enter(Json::value_t type) override {
        if (list_ == List::None)
            list_ = listThatStarts();
        if (list_ == List::None)
            JsonBuilder::enter(type);
        else
            ++listDepth_;
    }

    void leave() override {
        if (list_ == List::None)
            JsonBuilder::leave();
        else if (--listDepth_ == 0)
            list_ = List::None;
    }

    TokenizerDescription& out_;
    bool onlyVocabulary_;
    List list_ = List::None;
    std::size_t listDepth_ = 0;
};

TokenizerDescription describedByJson(const std::filesystem::path& path, bool onlyVocabulary) {
    TokenizerDescription description;
    const std::string text = readFile(path, maxTextFileBytes);
    DescriptionBuilder builder(description, text, pathText(path), onlyVocabulary);
    Json::sax_parse(text, &builder);
    return description;
}

} // namespace

void TokenizerDescription::setPiece(std::uint64_t id, std::string piece) {
    if (id >= maxTokenizerSize)
        throw Error("The tokenizer has the token id %1, and the limit is %2.", id, maxTokenizerSize - 1);
    if (id >= pieces.size())
        pieces.resize(id + 1);
    pieces[id] = std::move(piece);
}

void TokenizerDescription::addMerge(std::string_view pair) {
    const std::size_t space = pair.find(' ');
    if (space == std::string_view::npos)
        throw Error("The tokenizer's merge “%1” is not two tokens of its vocabulary.", excerptOf(pair));
    merges.emplace_back(pair.substr(0, space));
    merges.emplace_back(pair.substr(space + 1));
}

TokenizerDescription readTokenizerJson(const std::filesystem::path& path) {
    return describedByJson(path, false);
}

TokenizerDescription readVocabJson(const std::filesystem::path& path) {
    return describedByJson(path, true);
}

Json tokenizerConfigIn(const std::filesystem::path& path) {
    std::error_code ignored;
    return exists(path, ignored) ? readJsonObject(path) : Json::object();
}

const Json& optionIn(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

void refuseTokenizerOption(std::string_view option, const Json& value) {
    throw Error("The tokenizer uses %1 = %2, which is not supported.", option, excerptOf(value.dump()));
}

} // namespace attnlab
