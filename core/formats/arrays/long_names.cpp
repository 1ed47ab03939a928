#include "core/formats/arrays/long_names.h"

#include <algorithm>
#include <string>
#include <vector>

namespace attnlab {
namespace {

ColumnRole roleOfWord(std::string_view word) {
    using enum ColumnRole;
    static const std::vector<std::pair<ColumnRole, std::vector<std::string_view>>> words = {
        {Query, {"query", "queries", "q", "from", "row", "i", "查询"}},
        {Key, {"key", "keys", "k", "to", "col", "column", "j", "键"}},
        {Source, {"source", "src", "input", "源"}},
        {Target, {"target", "tgt", "trg", "dst", "dest", "output", "目标"}},
        {Layer, {"layer", "层"}},
        {Head, {"head", "头", "注意力头"}},
        {Batch, {"batch", "sample", "example", "sentence", "句子"}},
        {Weight,
         {"weight", "weights", "attention", "attn", "att", "attentionweight", "attentionweights",
          "attnweight", "prob", "probability", "alpha", "w", "权重", "注意力", "注意力权重"}},
        {Value, {"value", "val", "score", "attentionscore", "freq", "count", "值", "分数"}}};
    for (const auto& [role, names] : words)
        if (std::ranges::find(names, word) != names.end())
            return role;
    return Other;
}

} // namespace

ColumnName columnNamed(std::string_view heading) {
    std::string name;
    for (const char c : heading)
        if (std::string_view(" _-.:#").find(c) == std::string_view::npos)
            name += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    const std::string_view whole = name;
    const std::string_view stem = whole.substr(0, whole.find_last_not_of("0123456789") + 1);
    if (heading.empty() || name == "index" || name == "variable" || (!name.empty() && stem.empty()) ||
        (stem != whole && (stem == "level" || stem == "var" || stem == "unnamed" || stem == "v")))
        return {ColumnRole::Unnamed};
    if (const ColumnRole role = roleOfWord(name); role != ColumnRole::Other)
        return {role};
    for (const auto& [holds, affixes] :
         {std::pair<ColumnName::Holds, std::vector<std::string_view>>(
              ColumnName::Positions, {"pos", "position", "idx", "index", "i", "no", "num", "位置"}),
          {ColumnName::Tokens,
           {"token", "tok", "word", "text", "label", "str", "id", "tokenid", "词元", "词"}}}) {
        for (const std::string_view affix : affixes) {
            ColumnRole role = ColumnRole::Other;
            if (whole.ends_with(affix))
                role = roleOfWord(whole.substr(0, whole.size() - affix.size()));
            if (role == ColumnRole::Other && whole.starts_with(affix))
                role = roleOfWord(whole.substr(affix.size()));
            if (role != ColumnRole::Other)
                return {role, holds};
        }
    }
    return {};
}

} // namespace attnlab
