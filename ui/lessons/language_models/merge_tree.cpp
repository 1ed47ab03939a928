#include "ui/lessons/language_models/merge_tree.h"

#include "core/io/unicode.h"
#include "core/text/pretrained/readable.h"
#include "ui/figures/labels.h"
#include "ui/figures/layout/container.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::language_models {
namespace {

bool continuesCharacter(const std::string& symbol) {
    return !symbol.empty() && (static_cast<unsigned char>(symbol.front()) & 0xC0) == 0x80;
}

struct Brick {
    int first = 0; ///< Counted from the first symbol shown.
    int end = 0;
    QString label;
    int level = 0;
    int rank = -1;
    int under = -1; ///< The brick that it is merged into.
};

std::vector<Brick> bricksOf(const MergeHistory& history, Span symbols, const std::vector<MergeStep>& merges) {
    std::vector<Brick> bricks;
    std::vector<int> topmost;
    for (int i = 0; i < symbols.count; ++i) {
        bricks.push_back({i, i + 1, symbolsLabel(history, symbols.first + i, symbols.first + i + 1)});
        topmost.push_back(i);
    }
    for (const MergeStep& merge : merges) {
        const int first = merge.first - symbols.first, index = static_cast<int>(bricks.size());
        int level = 0;
        for (const int half : {topmost[first], topmost[merge.middle - symbols.first]}) {
            bricks[half].under = index;
            level = std::max(level, bricks[half].level + 1);
        }
        bricks.push_back({first, merge.end - symbols.first, symbolsLabel(history, merge.first, merge.end),
                          level, merge.rank});
        topmost[first] = index;
    }
    // The finished tokens share the top row, where a symbol that was never merged stands again.
    const int top = std::ranges::max(bricks, {}, &Brick::level).level;
    for (std::size_t i = 0, count = bricks.size(); i < count && top > 0; ++i) {
        if (bricks[i].under < 0 && bricks[i].level > 0) {
            bricks[i].level = top;
        } else if (bricks[i].under < 0) {
            Brick token = bricks[i];
            token.level = top;
            bricks[i].under = static_cast<int>(bricks.size());
            bricks.push_back(token);
        }
    }
    return bricks;
}

/// The characters that take several symbols, to be written under them.
std::vector<Brick> longCharacters(const MergeHistory& history, Span symbols) {
    std::vector<Brick> characters;
    for (int first = symbols.first, end = 0; first < symbols.end(); first = end) {
        for (end = first + 1; end < symbols.end() && continuesCharacter(history.symbols[end]);)
            ++end;
        if (end - first > 1)
            characters.push_back(
                {first - symbols.first, end - symbols.first, symbolsLabel(history, first, end)});
    }
    return characters;
}

void drawBrick(const Part& part, const QRectF& box, const Brick& brick, bool isToken,
               const Metrics& metrics) {
    const Theme& theme = part.theme();
    const QColor colour = decoderColour(theme);
    const Ink ink = isToken           ? Ink{.fill = colour}
                    : brick.level > 0 ? Ink{theme.tint(colour, 0.12), theme.tint(colour, 0.5), 1.2}
                                      : Ink{theme.panel, mix(theme.rule, theme.muted, 0.2), 1.2};
    drawBox(part, box, ink, 6);
    const double room = box.width() - 2;
    const bool isHex = brick.label.contains(' ') || (brick.rank < 0 && brick.label.size() == 2);
    const TextStyle style = fitted({brick.label},
                                   {metrics.text(isHex ? wordSize::number : wordSize::token),
                                    isToken ? inkOn(colour) : theme.text, isToken && !isHex},
                                   room - 4);
    const TextStyle small{metrics.text(textSize::smallest), isToken ? inkOn(colour) : theme.muted};
    drawLabel(part, brick.label, box.center() - QPointF(0, brick.rank >= 0 ? 0.6 * small.size : 0), style,
              Qt::AlignHCenter, room);
    if (brick.rank < 0)
        return;
    const QString named = i18n("merge %1", brick.rank);
    drawLabel(part.sub("rank"), textWidth(named, small) <= room ? named : '#' + asText(brick.rank),
              bottomOf(box, -0.7 * small.size), small, Qt::AlignHCenter, room);
}

} // namespace

std::vector<Span> separateRuns(const MergeHistory& history) {
    std::vector<bool> joined(history.symbols.size());
    for (const MergeStep& merge : history.merges)
        joined[merge.middle] = true;
    std::vector<Span> runs;
    for (int i = 0; i < std::ssize(joined); ++i) {
        if (runs.empty() || !(joined[i] || continuesCharacter(history.symbols[i])))
            runs.push_back({i, 0});
        ++runs.back().count;
    }
    return runs;
}

QString symbolsLabel(const MergeHistory& history, int first, int end) {
    std::vector<Token> whole(1);
    for (int i = first; i < end; ++i)
        whole[0].text += history.symbols[i];
    if (validUtf8(whole[0].text) == whole[0].text) {
        makeReadable(whole);
        return drawable(asText(whole[0].text));
    }
    QStringList pieces;
    for (std::string_view rest = whole[0].text; !rest.empty();) {
        const Utf8Character character = firstCharacter(rest);
        const QByteArray bytes(rest.data(), static_cast<qsizetype>(character.length));
        pieces << (character.valid && character.length > 1 ? QString::fromUtf8(bytes)
                                                           : QString(bytes.toHex().toUpper()));
        rest.remove_prefix(character.length);
    }
    return drawable(pieces.join(' '));
}

Node mergeTreeOf(const MergeHistory& history, Span symbols, const std::vector<MergeStep>& merges, int made) {
    const std::vector<Brick> bricks = bricksOf(history, symbols, merges),
                             characters = longCharacters(history, symbols);
    const int levels = std::ranges::max(bricks, {}, &Brick::level).level;
    const int drawn = made == std::ssize(merges) ? static_cast<int>(bricks.size()) : symbols.count + made;
    const auto brickHeight = [](const Metrics& metrics) {
        return 1.25 * (metrics.text(wordSize::token) + metrics.text(textSize::smallest)) + 2;
    };
    const auto footHeight = [=](const Metrics& metrics) { return metrics(characters.empty() ? 44 : 92); };
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        const double least = footHeight(metrics) + levels * (brickHeight(metrics) + metrics(8));
        return Extent(std::clamp(room.width(), symbols.count * metrics(42), symbols.count * metrics(70)),
                      std::clamp(room.height(), least, least + levels * metrics(metrics.narrow ? 6 : 34)));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const double pitch = box.width() / symbols.count, floor = box.bottom() - footHeight(metrics);
        const double storey = (floor - box.top()) / std::max(1, levels);
        const auto placeOf = [&](const Brick& brick) {
            return QRectF(box.left() + brick.first * pitch + 2, floor - brick.level * storey,
                          (brick.end - brick.first) * pitch - 4,
                          brick.level > 0 ? brickHeight(metrics) : metrics(44));
        };
        for (int i = 0; i < drawn; ++i) {
            const Brick& brick = bricks[i];
            const QRectF place = placeOf(brick);
            const bool merged = brick.under >= 0 && brick.under < drawn;
            if (merged)
                drawLine(part.sub("stem", i),
                         {topOf(place), {place.center().x(), placeOf(bricks[brick.under]).bottom()}},
                         {.width = 2});
            drawBrick(part.sub("brick", i), place, brick, !merged && (made > 0 || merges.empty()), metrics);
        }
        for (const Brick& character : characters) {
            const QRectF under = placeOf(character).adjusted(4, 0, -4, metrics(9));
            drawLine(part, {under.bottomLeft() - QPointF(0, 5), under.bottomLeft(), under.bottomRight(),
                            under.bottomRight() - QPointF(0, 5)});
            drawLabel(part, character.label, bottomOf(under, metrics(21)), {metrics.text(wordSize::token)},
                      Qt::AlignHCenter, under.width());
        }
    });
}

} // namespace attnlab::lessons::language_models
