#include "core/formats/arrays/labels.h"

#include "core/formats/arrays/cells.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

namespace attnlab {
namespace {

bool spreadsheetWouldChange(std::string_view label) {
    constexpr auto none = std::string_view::npos;
    // Looking past apostrophes tells a label's own from the guard.
    label.remove_prefix(std::min(label.find_first_not_of("' "), label.size()));
    if (label.find_first_of("=+-@\t\r") == 0)
        return true;
    const bool plainInteger = label.find_first_not_of("0123456789") == none && label.size() < 12 &&
                              (label.size() < 2 || label[0] != '0');
    const bool numberOrDate =
        label.find_first_not_of("0123456789.,/:%eE+-") == none && label.find_first_of("0123456789") != none;
    return (numberOrDate && !plainInteger) || tableCellOf(label).isFraction();
}

std::string repeatedLabel(const std::string& label, int occurrence) {
    return label + " (" + std::to_string(occurrence) + ")";
}

} // namespace

bool isNameOfTotal(std::string_view label) {
    static const std::set<std::string_view> names = {"Total", "total", "TOTAL", "Sum",  "sum",
                                                     "Σ",     "合计",  "总计",  "总和", "Somme"};
    return names.contains(label);
}

std::vector<std::string> guardedLabels(const std::vector<std::string>& labels) {
    std::vector<std::string> guarded;
    std::set<std::string> taken;
    std::map<std::string, int> seen;
    for (const std::string& label : labels) {
        const std::string safe = spreadsheetWouldChange(label) ? "'" + label : label;
        std::string distinct = safe;
        while (!taken.insert(distinct).second)
            distinct = repeatedLabel(safe, ++seen[safe] + 1);
        guarded.push_back(std::move(distinct));
    }
    return guarded;
}

std::vector<std::string> unguardedLabels(std::vector<std::string> labels) {
    std::map<std::string, int> seen;
    for (std::string& label : labels) {
        const auto first = seen.find(label.substr(0, label.rfind(" (")));
        if (first != seen.end() && label == repeatedLabel(first->first, first->second + 1))
            label = first->first;
        ++seen[label];
        if (label.starts_with('\'') && spreadsheetWouldChange(label))
            label.erase(0, 1);
    }
    return labels;
}

} // namespace attnlab
