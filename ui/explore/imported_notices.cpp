#include "ui/explore/imported_notices.h"

#include "core/formats/imported/checks.h"
#include "ui/explore/controls.h"
#include "ui/explore/digests.h"
#include "ui/library/drawn_heads.h"
#include "ui/library/imports.h"
#include "ui/library/library.h"

namespace attnlab::explore {
namespace {

struct ImportFindings {
    WeightsTally tally;
    std::optional<float> finiteMask;
};

ImportFindings findingsIn(const Page& page, const std::shared_ptr<const ImportedTrace>& trace,
                          const std::vector<Head>& heads) {
    const bool onlyScores = drawsOnlyScores(page.scene());
    const bool withScores = onlyScores || page.scene().step == "explore/stages";
    return remembered(keyOf(trace, heads, withScores), [&] {
        ImportFindings findings;
        for (const Head head : heads) {
            throwIfStopped(page.stop());
            const ImportedStack& stack = trace->run().stacks.at(head.kind);
            if (!stack.holds(head))
                continue;
            if (withScores && stack.scores)
                findings.finiteMask = finiteMaskIn(stack.read(*stack.scores, head));
            findings.tally.add(stack.read(onlyScores && stack.scores ? *stack.scores : *stack.weights, head));
        }
        return findings;
    });
}

QString importNumber(double number) {
    return QString::number(number, 'g', 3).replace('-', "−").replace("e+0", "e").replace("e+", "e");
}

void noteUnsavedHeads(Page& page, const ImportedStack& stack, const std::vector<Head>& heads) {
    const auto unsaved = std::ranges::count_if(heads, [&](Head head) { return !stack.holds(head); });
    if (unsaved > 0 && heads.size() == 1)
        page.addNotice({i18n("Layer %1, head %2 was not saved here. Open the file itself to see it.",
                             heads[0].layer, heads[0].head)});
    else if (unsaved > 0)
        page.addNotice(
            {i18n("Heads that were not saved here: %1 of these %2. Open the file itself to see them.",
                  unsaved, heads.size())});
}

void noteNamesInFile(Page& page, const ImportedStack& stack, const std::vector<Head>& heads) {
    const std::vector<std::string>& names = stack.namesInFile;
    if (names.empty())
        return;
    constexpr int mostNamed = 3;
    const bool byLayer = std::ssize(names) == stack.axes.layers.size;
    QStringList texts;
    for (const Head head : heads) {
        const QString name = inQuotes(asText(names[byLayer ? head.layer : stack.placeOf(head)]), 40);
        const QString text = byLayer ? i18n("Layer %1 here is %2.", head.layer, name)
                                     : i18n("Layer %1, head %2 here is %3.", head.layer, head.head, name);
        if (texts.isEmpty() || texts.last() != text)
            texts << text;
    }
    page.addNotice({texts.size() <= mostNamed
                        ? texts.join(' ')
                        : i18n("The arrays %1 to %2 are numbered from 0 here, in that order.",
                               inQuotes(asText(names.front()), 40), inQuotes(asText(names.back()), 40))});
}

/// With a remedy while the file's axes can still be chosen.
Notice keysFirstNotice(AxisOrder order) {
    Notice notice{i18n("The columns sum to 1 and the rows don't, so queries and keys may be swapped.")};
    if (order.size() < 2)
        return notice;
    std::iter_swap(std::ranges::find(order, ArrayAxis::Query), std::ranges::find(order, ArrayAxis::Key));
    notice.action = i18n("Swap them");
    notice.remedy = [order](Scene& scene) {
        changeImport(scene, [&](ImportChoice& choice) { choice.axes = order; });
    };
    return notice;
}

Notice negativeNotice(long count, const ImportedStack& stack) {
    Notice notice{i18n("Negative numbers: %1. These may be scores, not weights.", count)};
    if (stack.mayBeScores && !stack.scores) {
        notice.action = i18n("Show as scores");
        notice.remedy = [](Scene& scene) {
            scene.setStep("explore/heatmap");
            controls::stage.set("scores")(scene);
        };
    }
    return notice;
}

void noteOddNumbers(Page& page, const ImportFindings& findings, const ImportedStack& stack,
                    const AxisOrder& order) {
    const WeightsTally& tally = findings.tally;
    const bool ofWeights = !drawsOnlyScores(page.scene());
    if (ofWeights && tally.keysSeemFirst())
        page.addNotice(keysFirstNotice(order));
    else if (ofWeights && tally.rowsOff > 0)
        page.addNotice({i18n("%1 of %2 rows don't sum to 1 (one sums to %3). They are shown as they are.",
                             tally.rowsOff, tally.rows, importNumber(tally.furthestSum))});
    if (ofWeights && tally.negative > 0)
        page.addNotice(negativeNotice(tally.negative, stack));
    if (tally.missing > 0)
        page.addNotice({i18n("Missing numbers (NaN): %1.", tally.missing)});
    if (findings.finiteMask)
        page.addNotice({i18n("Scores of about %1 are taken for a mask, and shown as −∞.",
                             importNumber(*findings.finiteMask))});
}

QString accountOfRun(const ImportedTrace& trace, Kind kind) {
    const ImportedRun& run = trace.run();
    const ImportedStack& stack = run.stacks.at(kind);
    QStringList sentences{i18n("%1 is read as %2 (%3).", inQuotes(asText(run.array), 60),
                               shapeText(run.shape), axesTitle(run.order))};
    if (run.steps > 0)
        sentences << i18n("It joins %1 steps of generate(), whose last token was never read.", run.steps);
    if (!stack.kindGiven && stack.causal && kind == Kind::Decoder)
        sentences << i18n("No query looks ahead, so it is taken for a decoder's attention.");
    if (!trace.knowsKind(kind))
        sentences << i18n("The file doesn't say what kind of attention it is.");
    if (stack.labels == numberedLabels(stack.axes))
        sentences << i18n("Its tokens are numbered from 0.");
    else if (!std::ranges::equal(trace.keys(kind), stack.labels.keys, {}, &Token::text))
        sentences << i18n("Its tokens are a tokenizer's raw pieces, shown with · for a space.");
    return sentences.join(' ');
}

} // namespace

QString axesTitle(const AxisOrder& order) {
    const QStringList names{i18n("layer"), i18n("batch"), i18n("head"), i18n("query"), i18n("key")};
    QStringList words;
    for (const ArrayAxis axis : order)
        words << names[static_cast<int>(axis)];
    return words.join(" × ");
}

void addImportNotices(Page& page, const ImportedAttention& attention,
                      const std::shared_ptr<const ImportedTrace>& trace) {
    const ImportedRun& run = trace->run();
    const std::vector<Head> heads = headsDrawn(page.scene(), *trace);
    if (heads.empty())
        return;
    const ImportedStack& stack = run.stacks.at(heads[0].kind);
    noteUnsavedHeads(page, stack, heads);
    if (run.axesAssumed)
        page.addNotice({i18n("The array's axes are assumed to be %1.", axesTitle(run.order))});
    noteNamesInFile(page, stack, heads);
    for (const ImportWarning& warning : run.warnings) {
        QStringList arguments;
        for (const std::string& argument : warning.arguments)
            arguments << asText(argument);
        page.addNotice({translated(warning.pattern.c_str(), arguments)});
    }
    noteOddNumbers(page, findingsIn(page, trace, heads), stack,
                   attention.option(page.scene().import()->choice).axes);

    // As one notice, since the banner shows one at a time.
    QStringList account{accountOfRun(*trace, heads[0].kind)};
    for (const Message& message : attention.account())
        account << i18n(message);
    page.addNotice({.text = account.join(' '), .drawn = false});
}

} // namespace attnlab::explore
