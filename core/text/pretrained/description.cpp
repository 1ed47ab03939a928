#include "core/text/pretrained/description.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"

namespace attnlab {
namespace {

/// Builds the JSON tree, but sends the vocabulary and the merges straight to their lists: a tree of
/// 100,000 nodes would take several times as long to build as to parse.
class DescriptionBuilder : public nlohmann::json_sax<Json> {
public:
    DescriptionBuilder(TokenizerDescription& description, std::string file, bool onlyVocabulary)
        : out_(description), file_(std::move(file)), onlyVocabulary_(onlyVocabulary) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool binary(binary_t&) override { return false; }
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

    bool key(string_t& name) override {
        key_ = name;
        return true;
    }

    bool start_object(std::size_t) override { return enter(Json::value_t::object); }
    bool start_array(std::size_t) override { return enter(Json::value_t::array); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool parse_error(std::size_t at, const std::string&, const Json::exception&) override {
        throw Error("%1 is cut off or is not valid JSON: the fault is at byte %2.", file_, at);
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

    bool add(Json value) {
        if (list_ != List::None || open_.empty())
            throw Error("%1 has %2 where it doesn't belong.", file_, excerptOf(value.dump()));
        Json& parent = *open_.back();
        last_ = &(parent.is_array() ? parent.emplace_back() : parent[key_]);
        *last_ = std::move(value);
        return true;
    }

    List listThatStarts() const {
        if (onlyVocabulary_)
            return List::Vocabulary;
        if (open_.size() != 2 || open_.back() != &optionIn(out_.pipeline, "model"))
            return List::None;
        return key_ == "vocab" ? List::Vocabulary : key_ == "merges" ? List::Merges : List::None;
    }

    bool enter(Json::value_t type) {
        if (open_.size() + listDepth_ >= maxJsonDepth)
            throw Error("%1 is nested more than %2 levels deep.", file_, maxJsonDepth);
        if (list_ == List::None)
            list_ = listThatStarts();
        if (list_ != List::None)
            ++listDepth_;
        else if (open_.empty() && type == Json::value_t::object)
            open_.push_back(&out_.pipeline);
        else if (add(Json(type)))
            open_.push_back(last_);
        return true;
    }

    bool leave() {
        if (list_ == List::None)
            open_.pop_back();
        else if (--listDepth_ == 0)
            list_ = List::None;
        return true;
    }

    TokenizerDescription& out_;
    std::string file_;
    bool onlyVocabulary_;
    std::vector<Json*> open_;
    Json* last_ = nullptr;
    std::string key_;
    List list_ = List::None;
    std::size_t listDepth_ = 0;
};

TokenizerDescription describedByJson(const std::filesystem::path& path, bool onlyVocabulary) {
    TokenizerDescription description;
    DescriptionBuilder builder(description, pathText(path), onlyVocabulary);
    Json::sax_parse(readFile(path, maxTextFileBytes), &builder);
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

const Json& optionIn(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

void refuseTokenizerOption(std::string_view option, const Json& value) {
    throw Error("The tokenizer uses %1 = %2, which is not supported.", option, excerptOf(value.dump()));
}

} // namespace attnlab
