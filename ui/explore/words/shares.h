#pragma once

#include "core/model/attribution/attribution.h"
#include "core/model/attribution/integrated.h"
#include "ui/explore/words/explained.h"

namespace attnlab::explore {

/// In the order of the control's options, after "all".
enum class ShareMethod { Attention, Rollout, Gradient, Integrated };

/// What one method makes of a prediction.
struct Shares {
    ShareMethod method = ShareMethod::Attention;
    Vector values;                    ///< One for each input token. Empty if there are none, or none yet.
    QString about;                    ///< What they are, or why there are none.
    std::optional<PathIntegral> path; ///< Integrated gradients' steps.

    bool isSigned() const { return method == ShareMethod::Gradient || method == ShareMethod::Integrated; }
    const Option& option() const;
    QString name() const { return i18n(option().label); }
    /// Out to the largest of these tokens.
    ColourScale scaleAmong(const QList<int>& tokens) const;
    QString formatted(int token) const;
};

/// Those of the chosen method, or of all four. It adds their controls and notices.
std::vector<Shares> chosenShares(Page& page, const Explained& explained);

/// It is remembered.
std::shared_ptr<const InputGradients> gradientsFor(const Page& page, const Explained& explained);

} // namespace attnlab::explore
