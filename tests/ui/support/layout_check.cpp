#include "tests/ui/support/layout_check.h"

#include "ui/figures/faults.h"
#include "ui/library/languages.h"
#include "ui/library/scene_files.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace attnlab::test {
namespace {

std::vector<Scene> variationsOf(const Slide& slide) {
    std::vector<Scene> scenes;
    const auto vary = [&](const Edit& edit) {
        Scene scene = slide.scene;
        edit(scene);
        scenes.push_back(scene);
    };
    if (!slide.answer.isEmpty())
        vary([](Scene& scene) { scene.answerRevealed = true; });
    for (const Control& control : slide.controls) {
        if (control.type == Control::Type::Slider)
            for (const double end : {control.low, control.high})
                vary(control.set(end));
        if (control.type == Control::Type::Toggle)
            vary(setControl(control.name, !control.value.toBool()));
        if (control.type == Control::Type::Button)
            vary(control.press);
        const auto choices = static_cast<int>(control.choices.size());
        for (int choice = 0; choice<choices; choice += choices> 4 ? choices - 1 : 1)
            if (choice != control.value.toInt())
                vary(control.set(choice));
    }
    return scenes;
}

/// A figure that shows most of a sentence token by token must show it all, or mark the gap.
QStringList droppedTokens(const std::vector<Token>& tokens, const QStringList& texts) {
    QStringList words;
    for (const Token& token : tokens)
        if (!token.special && !words.contains(labelOf(token)))
            words << labelOf(token);
    QStringList missing = words;
    missing.removeIf([&](const QString& word) { return texts.contains(word); });
    const bool marked = std::ranges::any_of(texts, [](const QString& text) {
        return text.contains("⋯") || text.startsWith("…") || text.endsWith("…");
    });
    const qsizetype shown = words.size() - missing.size();
    return shown >= 6 && 2 * shown >= words.size() && !marked ? missing : QStringList();
}

/// A laid-out picture's numbers that neither open the inspector nor can be typed over. Ticks are exempt.
QStringList inertNumbers(const Figure& figure) {
    static const QRegularExpression number(R"(\d\.\d|\d%|\d°)");
    static const QRegularExpression prose("^(title|lesson|caption|footer|notices)[#/]");
    QStringList inert;
    for (const Mark& mark : figure.marks) {
        const auto* text = std::get_if<TextMark>(&mark.shape);
        if (!text || !text->text.contains(number) || mark.key.contains(prose) ||
            (text->style.size == textSize::smallest && text->style.colour == figure.theme().muted))
            continue;
        const QPointF middle = boundsOf(mark.shape).center();
        const bool answers = std::ranges::any_of(figure.hotspots, [&](const Hotspot& spot) {
            return (spot.working || spot.type) && spot.area.contains(middle);
        });
        if (!answers && !figure.gridAt(middle))
            inert << text->text;
    }
    return inert;
}

void checkSlide(const Slide& slide, const PageSetup& setup, bool mustBeLegible = true) {
    QStringList faults = layoutFaults(slide, setup) + attnlab::layoutFaults(slide.navigator);
    if (const QStringList inert = inertNumbers(slide.figure);
        !inert.isEmpty() && courseStepIds().contains(slide.scene.step))
        faults << "no inspector: " + inert.mid(0, 8).join(" | ");
    if (!mustBeLegible)
        faults.removeIf([](const QString& fault) { return fault.startsWith("illegible"); });
    INFO((language() == Language::Chinese ? "--lang zh " : "--lang en ")
         << setup.size.width()
         << " wide: " << QJsonDocument(toJson(slide.scene)).toJson(QJsonDocument::Compact).toStdString());
    CHECK(faults.mid(0, 4).join('\n').toStdString() == "");
}

} // namespace

QStringList layoutFaults(const Slide& slide, const PageSetup& setup) {
    QStringList faults = attnlab::layoutFaults(slide.figure);
    // A paper's column may be as tall as it likes.
    const QSizeF frame = slide.figure.frame.size();
    const double scale =
        std::min(setup.size.width() / frame.width(),
                 setup.size.width() < setup.size.height() ? 1 : setup.size.height() / frame.height());
    if (scale < 0.995)
        faults << QString("illegible: the page grew to %1 × %2")
                      .arg(qRound(frame.width()))
                      .arg(qRound(frame.height()));

    const QStringList texts = textsOf(slide.figure);
    for (const TracePtr& trace : slide.traces)
        for (const Kind kind : {Kind::Encoder, Kind::Decoder})
            if (const QStringList missing = droppedTokens(trace->queries(kind), texts);
                !missing.isEmpty() && trace == slide.traces.front())
                faults << "dropped without a mark: " + missing.join(' ');

    static const QRegularExpression order("\\b(click|drag)|点击|拖动",
                                          QRegularExpression::CaseInsensitiveOption);
    if (!setup.onScreen)
        for (const QString& text : texts.filter(order))
            faults << "paper can't obey: " + text;
    return faults;
}

QString sixteenTokens(const QString& pair) {
    return pair == "zh-en" ? "我哥哥昨天晚上在家里看了一本书。"
                           : "My brother bought a new house last year, but he still lives with us.";
}

void checkLayoutOf(const QString& step) {
    const PageSetup window{.onScreen = true};
    for (const auto& [wanted, pair, otherPair, oneWord] :
         {std::tuple(Language::English, "en-fr", "zh-en", "Go"),
          {Language::Chinese, "zh-en", "en-fr", "好"}}) {
        const InLanguage scope(wanted);
        for (const QString& text : {exampleSentences(pair).first(), sixteenTokens(pair)}) {
            Scene scene = sceneAt(step, text, pair);
            const Slide slide = buildSlide(scene, window);
            checkSlide(slide, window);
            for (const Scene& varied : variationsOf(slide))
                checkSlide(buildSlide(varied, window), window);
            scene.answerRevealed = !slide.answer.isEmpty();
            for (const PageSetup& setup : {PageSetup{.size = {1024, 768}}, PageSetup{.size = {560, 720}}})
                checkSlide(buildSlide(scene, setup), setup);
        }
        checkSlide(buildSlide(sceneAt(step, oneWord, pair), window), window);
        checkSlide(buildSlide(sceneAt(step, exampleSentences(otherPair).first(), otherPair), window), window);
        // Past 16 tokens the page may have to shrink, but nothing may collide or vanish.
        checkSlide(buildSlide(sceneAt(step, exampleSentences(pair).last(), pair), window), window, false);
    }
}

} // namespace attnlab::test
