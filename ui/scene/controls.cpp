#include "ui/scene/controls.h"

#include "core/trace/stages.h"

#include <deque>

namespace attnlab {
namespace {

/// Filled before main() starts, and only read afterwards.
std::deque<Declaration>& everyDeclaration() {
    static std::deque<Declaration> all;
    return all;
}

bool partMatches(const QString& pattern, const QString& part) {
    if (!pattern.startsWith('{'))
        return pattern == part;
    if (pattern == "{language}")
        return !part.isEmpty() && std::ranges::all_of(part, [](QChar c) { return c.isLetter(); });
    const int number = part.toInt();
    return number >= 0 && asText(number) == part && (pattern != "{kind}" || number < kindOptions().size());
}

} // namespace

bool Declaration::matches(const QString& concreteName) const {
    if (!name.contains('{'))
        return name == concreteName;
    return std::ranges::equal(name.split('.'), concreteName.split('.'), partMatches);
}

QStringList Declaration::optionNames() const {
    QStringList names;
    for (const Option& option : options)
        names << option.name;
    return names;
}

int Declaration::indexOf(const QString& option) const {
    const qsizetype index = optionNames().indexOf(option);
    if (index < 0)
        throw std::logic_error(("The control " + name + " has no option " + option).toStdString());
    return static_cast<int>(index);
}

void declare(const Declaration& declaration) {
    for (const Declaration& other : everyDeclaration())
        if (other.chapter == declaration.chapter && other.name == declaration.name)
            throw std::logic_error("Two controls are named " + other.name.toStdString());
    everyDeclaration().push_back(declaration);
}

QList<Declaration> declarationsOf(const QString& chapter) {
    QList<Declaration> found;
    for (const QString& home : {chapter, QString(everyChapter)})
        for (const Declaration& declaration : everyDeclaration())
            if (declaration.chapter == home &&
                std::ranges::find(found, declaration.name, &Declaration::name) == found.end())
                found << declaration;
    return found;
}

const Declaration* declarationOf(const QString& chapter, const QString& name) {
    for (const QString& home : {chapter, QString(everyChapter)})
        for (const Declaration& declaration : everyDeclaration())
            if (declaration.chapter == home && declaration.matches(name))
                return &declaration;
    return nullptr;
}

bool isDeclaredAnywhere(const QString& name) {
    return std::ranges::any_of(everyDeclaration(), [&](const Declaration& one) { return one.matches(name); });
}

Choice::Choice(const char* chapter, const char* name, Scope scope, const char* label,
               const QList<Option>& options, const char* initial)
    : Declared([&] {
          Declaration declaration{Type::Choice, chapter, name, scope, label, {}, options};
          declaration.range.initial = initial ? declaration.indexOf(initial) : 0;
          return declaration;
      }()) {}

std::optional<QString> Choice::in(const Scene& scene) const {
    const int index = storedIn(scene).toInt(-1);
    return index >= 0 && index < options.size() ? std::optional(options[index].name) : std::nullopt;
}

QList<Option> kindOptions() {
    QList<Option> options;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        options.append({asText(std::string(nameOf(kind)))});
    return options;
}

QList<Option> stageOptions() {
    QList<Option> options;
    for (const StageInfo& info : allStages())
        options.append({asText(std::string(info.name))});
    return options;
}

} // namespace attnlab
