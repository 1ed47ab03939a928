#include "ui/explore/words/shares.h"

#include "ui/explore/wording.h"
#include "ui/explore/words/controls.h"
#include "ui/inspector/sheet.h"
#include "ui/page/long_job.h"

namespace attnlab::explore {
namespace {

/// Of the logit's rise. Above it, the figure says that the integral is rough.
constexpr double smallGap = 0.01;

/// Each step depends on those before it, and an export may be at the same path on another thread.
struct GrowingPath {
    mutable std::mutex mutex;
    mutable PathIntegral path;

    PathIntegral copy() const {
        const std::scoped_lock lock(mutex);
        return path;
    }
};

PathIntegral integratedPath(Page& page, const Explained& explained, Baseline baseline) {
    const auto key = keyOf(explained.trace, explained.cell, baseline);
    const std::size_t bytesPerStep = sizeof(PathPoint) + sizeof(float) * explained.inputs.count;
    const auto growing = remembered(
        key, [] { return std::make_shared<GrowingPath>(); },
        [&](const GrowingPath&) { return Cost{bytesPerStep * IntegratedGradients::mostSteps}; });
    if (const PathIntegral path = growing->copy(); IntegratedGradients::isFinished(path))
        return path;

    std::optional<IntegratedGradients> method;
    const LongJob job{i18n("Integrating gradients…"), IntegratedGradients::mostSteps, [](int) {
                          return i18n("Integrated gradients are unfinished, so their numbers are rough.");
                      }};
    inPieces(page, job, key, [&](int) {
        if (const PathIntegral before = growing->copy(); !IntegratedGradients::isFinished(before)) {
            if (!method)
                method.emplace(explained.trace, explained.cell, baseline);
            PathPoint point = method->measure(before.nextAlpha(), page.stop());
            const std::scoped_lock lock(growing->mutex);
            if (growing->path.nextAlpha() == point.alpha)
                growing->path.add(std::move(point));
        }
        return growing; // Which is thus kept for as long as the job.
    });
    return growing->copy();
}

Baseline chosenBaseline(Page& page, const ModelInfo& info) {
    if (info.picture)
        return Baseline::Zero;
    const char* usual = usualBaseline(info) == Baseline::Mean ? "mean" : "zero";
    return page.control(controls::attributionBaseline, {.initial = usual}) == "mean" ? Baseline::Mean
                                                                                     : Baseline::Zero;
}

Shares integratedShares(Page& page, const Explained& explained) {
    const Baseline baseline = chosenBaseline(page, explained.trace->model()->info());
    const PathIntegral path = integratedPath(page, explained, baseline);
    if (!path.hasEstimate())
        return {ShareMethod::Integrated, {}, i18n("not worked out yet")};
    const Vector values = path.integrals();

    if (IntegratedGradients::isFinished(path) && path.relativeError() > smallGap)
        page.addNotice({i18n("Integrated gradients are only rough here: after %1 steps, the gaps along their "
                             "path still add up to %2.",
                             path.points().size(), formatOperand(path.error()))});
    // The gap that is written is that of the two numbers as they are written.
    constexpr int decimals = 3;
    const auto rounded = [](double number) { return std::round(number * 1000) / 1000; };
    const double sum = rounded(values.sum());
    const double rise = rounded(path.rise());
    return {ShareMethod::Integrated, values,
            i18n("from %1, in %2 steps: sum %3, change in the logit %4, gap %5",
                 i18n(controls::attributionBaseline.options[static_cast<int>(baseline)].label),
                 path.points().size(), formatNumber(sum, decimals), formatNumber(rise, decimals),
                 formatNumber(sum - rise, decimals)),
            path};
}

Shares sharesBy(Page& page, const Explained& explained, ShareMethod method) {
    const Trace& trace = *explained.trace;
    const bool translates = explained.inputs.stack != explained.cell.site.kind;
    const auto key = keyOf(explained.trace, explained.cell.row);
    switch (method) {
    case ShareMethod::Attention:
        return {method, remembered(key, [&] { return attentionShares(trace, explained.cell, page.stop()); }),
                translates ? i18n("the mean weights of the last encoder–decoder attention")
                           : i18n("the mean weights of the last layer’s heads")};
    case ShareMethod::Rollout:
        return {method, remembered(key, [&] { return rolloutShares(trace, explained.cell, page.stop()); }),
                translates ? i18n("the last encoder–decoder attention, followed back through the encoder")
                           : i18n("the mean weights and the residual, multiplied through every layer")};
    case ShareMethod::Gradient:
        return {method, gradientsFor(page, explained)->shares(),
                i18n("the logit’s gradient times each embedding, summed over the width")};
    case ShareMethod::Integrated:
        break;
    }
    return integratedShares(page, explained);
}

} // namespace

const Option& Shares::option() const {
    return controls::attributionMethod.options[1 + static_cast<int>(method)];
}

ColourScale Shares::scaleAmong(const QList<int>& tokens) const {
    float largest = 0;
    bool negative = isSigned();
    for (const int token : tokens) {
        largest = std::max(largest, std::abs(values(token)));
        negative = negative || values(token) < 0;
    }
    const double limit = largest > 0 ? largest : 1;
    return negative ? ColourScale::signedUpTo(limit) : ColourScale{.high = limit};
}

QString Shares::formatted(int token) const {
    if (!isSigned() && values(token) >= 0)
        return formatShare(values(token));
    return formatNumber(values(token), values.cwiseAbs().maxCoeff() < 0.2 ? 3 : -1);
}

std::vector<Shares> chosenShares(Page& page, const Explained& explained) {
    using enum ShareMethod;
    const Chosen chosen = page.control(controls::attributionMethod);
    std::vector<Shares> rows;
    for (const ShareMethod method : {Attention, Rollout, Gradient, Integrated}) {
        const bool alone = chosen.index == 1 + static_cast<int>(method);
        try {
            if (alone || chosen == "all")
                rows.push_back(sharesBy(page, explained, method));
        } catch (const Error& error) {
            if (alone)
                throw Unavailable(error);
            rows.push_back({method, {}, describe(error)});
        }
    }
    return rows;
}

std::shared_ptr<const InputGradients> gradientsFor(const Page& page, const Explained& explained) {
    return remembered(keyOf(explained.trace, explained.cell), [&] {
        return std::make_shared<InputGradients>(
            inputGradients(*explained.trace, explained.cell, page.stop()));
    });
}

} // namespace attnlab::explore
