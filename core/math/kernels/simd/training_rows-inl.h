// What training does to rows of floats.
// Part of routines.cpp, which includes it once for each instruction set.

/// Calls step(d, i) along a row, with the tag d of a whole vector, and at the end with that of one number.
template <class Step>
HWY_INLINE void along(std::size_t count, const Step& step) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes)
        step(tag, i);
    for (; i < count; ++i)
        step(hn::CappedTag<float, 1>(), i);
}

/// The sum of term(d, i) along a row.
template <class Term>
HWY_INLINE float sumAlong(std::size_t count, const Term& term) {
    Floats sums = all(0);
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes)
        sums += term(tag, i);
    float sum = hn::GetLane(hn::SumOfLanes(tag, sums));
    for (; i < count; ++i)
        sum += hn::GetLane(term(hn::CappedTag<float, 1>(), i));
    return sum;
}

/// eˣ for x up to 80, within 3e-7 of its size, and 0 below −80: 2ⁿ·eʳ, with r = x − n ln 2 and a short
/// series.
template <class Vector>
HWY_INLINE Vector quickExponential(Vector x) {
    const hn::DFromV<Vector> d;
    const Vector rounder = hn::Set(d, 12583039.0F); // 1.5·2²³ + 127: the sum's low bits are 2ⁿ's exponent.
    const Vector rounded = hn::MulAdd(x, hn::Set(d, 1.44269504F), rounder);
    const Vector n = rounded - rounder;
    const Vector r =
        hn::NegMulAdd(n, hn::Set(d, 1.42860677e-6F), hn::NegMulAdd(n, hn::Set(d, 0.693145752F), x));
    Vector series = hn::Set(d, 0.00828929059F);
    HWY_UNROLL(8)
    for (const float term : {0.0418978221F, 0.166676521F, 0.499991506F, 0.999999701F, 1.0F})
        series = hn::MulAdd(series, r, hn::Set(d, term));
    const auto power = hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<decltype(d)>(), rounded));
    return hn::IfThenZeroElse(x < hn::Set(d, -80), series * hn::BitCast(d, power));
}

void addRows(Operand x, float* total) {
    for (int t = 0; t < x.rows; ++t)
        along(x.columns, [&, row = x.at(t)](auto d, std::size_t i) HWY_ATTR {
            hn::StoreU(hn::LoadU(d, total + i) + hn::LoadU(d, row + i), d, total + i);
        });
}

void layerNorm(Operand x, const float* gamma, const float* beta, float epsilon, Result y, float* moments) {
    const float share = 1.0F / static_cast<float>(x.columns);
    // In three passes, since within one row each would wait for the last.
    for (int t = 0; t < x.rows; ++t)
        moments[2 * t] = share * sumAlong(x.columns, [row = x.at(t)](auto d, std::size_t i)
                                                         HWY_ATTR { return hn::LoadU(d, row + i); });
    for (int t = 0; t < x.rows; ++t) {
        const auto square = [row = x.at(t), mean = moments[2 * t]](auto d, std::size_t i) HWY_ATTR {
            const auto centred = hn::LoadU(d, row + i) - hn::Set(d, mean);
            return centred * centred;
        };
        moments[2 * t + 1] = 1 / std::sqrt(share * sumAlong(x.columns, square) + epsilon);
    }
    for (int t = 0; t < x.rows; ++t) {
        const float mean = moments[2 * t];
        const float inverse = moments[2 * t + 1];
        along(x.columns, [=, row = x.at(t), out = y.at(t)](auto d, std::size_t i) HWY_ATTR {
            const auto u = (hn::LoadU(d, row + i) - hn::Set(d, mean)) * hn::Set(d, inverse);
            hn::StoreU(hn::MulAdd(u, hn::LoadU(d, gamma + i), hn::LoadU(d, beta + i)), d, out + i);
        });
    }
}

void layerNormBackward(Operand x, const float* gamma, const float* moments, Operand dy, Result dx,
                       float* dGamma, float* dBeta) {
    const float share = 1.0F / static_cast<float>(x.columns);
    for (int t = 0; t < x.rows; ++t) {
        const float inverse = moments[2 * t + 1];
        const float* dOut = dy.at(t);
        const auto u = [=, row = x.at(t), mean = moments[2 * t]](auto d, std::size_t i) HWY_ATTR {
            return (hn::LoadU(d, row + i) - hn::Set(d, mean)) * hn::Set(d, inverse);
        };
        const auto du = [=](auto d, std::size_t i)
                            HWY_ATTR { return hn::LoadU(d, dOut + i) * hn::LoadU(d, gamma + i); };
        const float level = share * sumAlong(x.columns, du);
        const float tilt =
            share * sumAlong(x.columns, [=](auto d, std::size_t i) HWY_ATTR { return du(d, i) * u(d, i); });
        along(x.columns, [=, dIn = dx.at(t)](auto d, std::size_t i) HWY_ATTR {
            const auto unit = u(d, i);
            const auto given = hn::LoadU(d, dOut + i);
            const auto rest = hn::NegMulAdd(unit, hn::Set(d, tilt), du(d, i) - hn::Set(d, level));
            hn::StoreU(hn::MulAdd(rest, hn::Set(d, inverse), hn::LoadU(d, dIn + i)), d, dIn + i);
            hn::StoreU(hn::MulAdd(given, unit, hn::LoadU(d, dGamma + i)), d, dGamma + i);
            hn::StoreU(given + hn::LoadU(d, dBeta + i), d, dBeta + i);
        });
    }
}

void slopedRelu(const float* x, float* y, float* slope, std::size_t count) {
    along(count, [=](auto d, std::size_t i) HWY_ATTR {
        const auto in = hn::LoadU(d, x + i);
        const auto off = in <= hn::Zero(d);
        hn::StoreU(hn::IfThenZeroElse(off, in), d, y + i);
        hn::StoreU(hn::IfThenZeroElse(off, hn::Set(d, 1)), d, slope + i);
    });
}

/// y = x·σ(z), with z = ax + bx³. So y′ = σ + y (1 − σ) z′.
void slopedGeluTanh(const float* x, float* y, float* slope, std::size_t count) {
    constexpr float a = 2 * 0.79788456F;
    constexpr float b = a * 0.044715F;
    // In two passes, since the processor can't overlap chains as long as the whole.
    along(count, [=](auto d, std::size_t i) HWY_ATTR {
        const auto in = hn::LoadU(d, x + i);
        const auto minusZ = in * hn::MulAdd(in * in, hn::Set(d, -b), hn::Set(d, -a));
        hn::StoreU(quickExponential(hn::Min(minusZ, hn::Set(d, 80))), d, slope + i);
    });
    along(count, [=](auto d, std::size_t i) HWY_ATTR {
        const auto in = hn::LoadU(d, x + i);
        const auto one = hn::Set(d, 1);
        const auto sigma = one / (one + hn::LoadU(d, slope + i));
        const auto out = in * sigma;
        const auto steepness = hn::MulAdd(in * in, hn::Set(d, 3 * b), hn::Set(d, a));
        hn::StoreU(out, d, y + i);
        hn::StoreU(hn::MulAdd(out * (one - sigma), steepness, sigma), d, slope + i);
    });
}

void adamW(const AdamFactors& factors, const float* before, const float* gradient, float* mean,
           float* meanSquare, float* after, std::size_t count) {
    along(count, [=, f = factors](auto d, std::size_t i) HWY_ATTR {
        const auto of = [d](float number) HWY_ATTR { return hn::Set(d, number); };
        const auto g = of(f.clipping) * hn::LoadU(d, gradient + i);
        const auto m = of(f.beta1) * hn::LoadU(d, mean + i) + of(1 - f.beta1) * g;
        const auto v = of(f.beta2) * hn::LoadU(d, meanSquare + i) + of(1 - f.beta2) * g * g;
        const auto direction =
            m * of(f.meanCorrection) / (hn::Sqrt(v * of(f.squareCorrection)) + of(f.epsilon));
        const auto w = hn::LoadU(d, before + i);
        hn::StoreU(m, d, mean + i);
        hn::StoreU(v, d, meanSquare + i);
        hn::StoreU(w - of(f.learningRate) * (direction + of(f.decay) * w), d, after + i);
    });
}
