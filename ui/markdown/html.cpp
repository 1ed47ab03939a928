#include "ui/markdown/html.h"

#include <QStringList>

#include <algorithm>

namespace attnlab::markdown {
namespace {

constexpr std::size_t deepestDivision = 8;
constexpr std::size_t mostColumns = 4;

bool isDivision(const Block& block) {
    return block.kind == Block::Kind::Item;
}

Blocks withoutDivisions(Blocks blocks) {
    Blocks flat;
    for (Block& block : blocks) {
        if (isDivision(block))
            std::ranges::move(block.children, std::back_inserter(flat));
        else
            flat.push_back(std::move(block));
    }
    return flat;
}

Block closedDivision(Blocks inside) {
    if (inside.size() > 1 && inside.size() <= mostColumns && std::ranges::all_of(inside, isDivision))
        return {.kind = Block::Kind::Item,
                .children = {{.kind = Block::Kind::Columns, .children = std::move(inside)}}};
    return {.kind = Block::Kind::Item, .children = withoutDivisions(std::move(inside))};
}

} // namespace

std::optional<QString> BlockTags::markdownFor(const QString& tag) {
    const bool opens = !tag.startsWith('/');
    const QString name = tag.mid(opens ? 0 : 1);
    numbered_ = tag == "ol" || (numbered_ && tag != "ul");
    if (name == "li")
        return !opens ? "" : numbered_ ? "\n1. " : "\n- ";
    if (name.startsWith('h'))
        return "\n\n" + (opens ? QString(name.mid(1).toInt(), '#') + ' ' : QString());
    if (QStringList{"div", "p", "center", "section", "figure", "figcaption", "ul", "ol"}.contains(name))
        return "\n\n";
    return std::nullopt;
}

void applyInlineTag(const QString& tag, Emphasis& emphasis) {
    const bool on = !tag.startsWith('/');
    const QString name = tag.mid(on ? 0 : 1);
    if (name == "b" || name == "strong" || name == "mark")
        emphasis.bold = on;
    else if (name == "i" || name == "em" || name == "u")
        emphasis.italic = on;
    else if (name == "code" || name == "kbd")
        emphasis.code = on;
    else if (name == "del")
        emphasis.struck = on;
    else if (name == "sub" || name == "sup")
        emphasis.raised = !on ? 0 : name == "sup" ? 1 : -1;
}

Blocks withDivisionsResolved(Blocks blocks) {
    std::vector<Blocks> open(1);
    const auto close = [&] {
        Block division = closedDivision(std::move(open.back()));
        open.pop_back();
        open.back().push_back(std::move(division));
    };
    for (Block& block : blocks) {
        if (!isBlank(block))
            open.back().push_back(std::move(block));
        else if (block.label == "div" && open.size() <= deepestDivision)
            open.emplace_back();
        else if (block.label == "/div" && open.size() > 1)
            close();
    }
    while (open.size() > 1)
        close();
    return withoutDivisions(std::move(open.front()));
}

} // namespace attnlab::markdown
