#pragma once

// AdamW: each weight steps against the running mean of its gradient, in units of that gradient's usual size.

#include "core/training/parameter.h"

#include <span>
#include <vector>

namespace attnlab {

/// One weight's last step, in numbers.
struct WeightUpdate {
    float before = 0;
    float gradient = 0;     ///< Of the batch's mean loss.
    float clipped = 0;      ///< g: the same, scaled down if all the gradients together are longer than 1.
    float mean = 0;         ///< m̂: the running mean of g. At the first step it is g.
    float meanSquare = 0;   ///< v̂: that of g².
    float learningRate = 0; ///< η
    float decay = 0;        ///< λ
    float after = 0;        ///< before − η (m̂ / (√v̂ + ε) + λ · before)
};

class AdamW {
public:
    static constexpr float beta1 = 0.9F;
    static constexpr float beta2 = 0.99F;
    static constexpr float epsilon = 1e-8F;
    static constexpr double longestGradient = 1;

    explicit AdamW(std::span<const Parameter> parameters);

    /// `norm` is the length of all the gradients together.
    void step(std::span<Parameter> parameters, std::span<const Matrix> gradients, double norm,
              double learningRate, double weightDecay);
    /// What the last step did to one number of the parameter with this index.
    WeightUpdate lastUpdate(std::span<const Parameter> parameters, std::span<const Matrix> gradients,
                            int index, int row, int column) const;

private:
    struct Memory {
        Matrix mean, meanSquare, before;
    };

    std::vector<Memory> memories_;
    int steps_ = 0;
    double clipping_ = 1;
    double learningRate_ = 0;
    double weightDecay_ = 0;
};

} // namespace attnlab
