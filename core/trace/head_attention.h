#pragma once

#include "core/math/tensor.h"
#include "core/trace/site_patches.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace attnlab {

/// T5's positions.
struct OffsetBias {
    Tensor table; ///< buckets × heads.
    int maxDistance = 0;
};

/// How one layer turns Q and K into weights, before any what-if.
struct AttentionRule {
    float scale = 1;
    bool causal = false;
    std::optional<OffsetBias> bias;
    std::optional<int> window; ///< The causal mask leaves only so many keys, the query's own included.
};

/// One head's way from Products to Weights, what-ifs included. The forward pass, the trace and explain()
/// all go through it. Its matrices hold the rows from `firstRow` on.
struct HeadAttention {
    const AttentionRule& rule;
    const Intervention& whatIf;
    Head head;
    int firstRow = 0;

    Matrix products(const View& Q, const View& K) const;
    Matrix positionBias(int rows, int keys) const;
    Matrix scores(Matrix products) const;
    Matrix weights(Matrix scores) const;
    /// The whole way, in bands of rows, perhaps at once: `take` gets the index in Q of a band's first row,
    /// and its weights. Keys that the causal mask hides from a whole band are left off.
    void weighInBands(const View& Q, const View& K,
                      const std::function<void(int, const Matrix&)>& take) const;

    float scale() const { return whatIf.withoutScale ? 1 : rule.scale; }
    Masking masking() const { return rule.causal ? whatIf.masking : Masking::None; }
    /// Whether the mask has the last word on a stage's numbers for the keys that it hides.
    bool hidesKeys(Stage stage) const;
    /// The first key in a query's window.
    int firstSeen(int row) const { return rule.window ? std::max(row + 1 - *rule.window, 0) : 0; }
    bool isOutOfSight(int row, int column) const { return column > row || column < firstSeen(row); }
    SitePatches patchesOf(Stage stage) const { return {whatIf, siteOf(head, stage)}; }
    int bucket(int row, int column) const;
    std::optional<float> forcedScore(int row, int column) const;
    std::optional<Vector> forcedWeights(int row, int keys) const;
};

} // namespace attnlab
