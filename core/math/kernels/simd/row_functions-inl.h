// Functions of one row of floats.
// Part of routines.cpp, which includes it once for each instruction set.

void keepLarger(float* largest, const float* x, std::size_t count) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        const Floats kept = hn::LoadU(tag, largest + i);
        const Floats next = hn::LoadU(tag, x + i);
        const auto wins = hn::AndNot(hn::Abs(next) <= hn::Abs(kept), next > all(-INFINITY));
        hn::StoreU(hn::IfThenElse(wins, next, kept), tag, largest + i);
    }
    for (; i < count; ++i)
        if (x[i] > -INFINITY && !(std::abs(x[i]) <= std::abs(largest[i])))
            largest[i] = x[i];
}

float sumOfRow(const float* x, std::size_t count) {
    Floats even = all(0);
    Floats odd = all(0);
    for (; count >= 2 * lanes; x += 2 * lanes, count -= 2 * lanes) {
        even += hn::LoadU(tag, x);
        odd += hn::LoadU(tag, x + lanes);
    }
    return std::accumulate(x, x + count, hn::GetLane(hn::SumOfLanes(tag, even + odd)));
}

Summary summary(const float* x, std::size_t count) {
    float last[lanes] = {};
    std::copy(x + count / lanes * lanes, x + count, last);
    Floats sum = all(0);
    Floats least = all(0);
    Floats most = all(0);
    for (std::size_t i = 0; i <= count; i += lanes) {
        const Floats next = hn::LoadU(tag, i + lanes <= count ? x + i : last);
        const Floats finite = hn::IfThenElseZero(hn::Abs(next) < all(INFINITY), next);
        sum += next;
        least = hn::Min(least, finite);
        most = hn::Max(most, finite);
    }
    return {hn::GetLane(hn::SumOfLanes(tag, sum)), hn::GetLane(hn::MinOfLanes(tag, least)),
            hn::GetLane(hn::MaxOfLanes(tag, most))};
}

float entropy(const float* x, std::size_t count) {
    float last[lanes] = {};
    std::copy(x + count / lanes * lanes, x + count, last);
    Floats sum = all(0);
    for (std::size_t i = 0; i <= count; i += lanes) {
        const Floats next = hn::LoadU(tag, i + lanes <= count ? x + i : last);
        const auto counts = next > all(1e-30F);
        if (!hn::AllFalse(tag, counts))
            sum += hn::IfThenElseZero(counts, next * hn::Log(tag, hn::IfThenElse(counts, next, all(1))));
    }
    return -hn::GetLane(hn::SumOfLanes(tag, sum));
}

/// eˣ for x ≤ 0, as 2ⁿ·eʳ with r = x − n ln 2 and Cephes's series, which is good to the last bit or so.
/// Cutting off at e⁻⁸⁰ keeps out denormal numbers, which are a hundred times slower to multiply.
HWY_INLINE Floats exponential(Floats x) {
    const auto vanishes = x <= all(-80);
    x = hn::IfThenZeroElse(vanishes, x);
    const Floats rounder = all(12583039.0F); // 1.5·2²³ + 127: the sum's low bits are 2ⁿ's exponent.
    const Floats rounded = hn::MulAdd(x, all(1.44269504F), rounder);
    const Floats n = rounded - rounder;
    const Floats r = hn::NegMulAdd(n, all(-2.12194440e-4F), hn::NegMulAdd(n, all(0.693359375F), x));
    Floats series = all(1.9875691500e-4F);
    HWY_UNROLL(8)
    for (const float term :
         {1.3981999507e-3F, 8.3334519073e-3F, 4.1665795894e-2F, 1.6666665459e-1F, 0.5F, 1.0F, 1.0F})
        series = hn::MulAdd(series, r, all(term));
    const auto power = hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<decltype(tag)>(), rounded));
    return hn::IfThenZeroElse(vanishes, series * hn::BitCast(tag, power));
}

HWY_INLINE Floats sigmoid(Floats x) {
    const Floats small = exponential(hn::Neg(hn::Abs(x)));
    return hn::IfThenElse(x < all(0), small, all(1)) / (all(1) + small);
}

HWY_INLINE Floats tanh(Floats x) {
    const Floats small = exponential(all(-2) * hn::Abs(x));
    return hn::CopySignToAbs((all(1) - small) / (all(1) + small), x);
}

/// x·Φ(x), from the normal distribution's tail: Φ(−a) = exp(−a²/2)·t·P(t). P is a minimax fit, within 1e-8
/// of the tail's own size up to a = 3. The usual short formula for erf is off by 1e-7 in the same direction
/// for thousands of inputs at once, which the next layer adds up.
HWY_INLINE Floats gelu(Floats x) {
    const Floats a = hn::Min(hn::Abs(x), all(13)); // The tail is 0 from here on.
    const Floats t = all(1) / hn::MulAdd(all(0.25F), a, all(1));
    Floats series = all(0.0347964652F);
    HWY_UNROLL(8)
    for (const float term : {-0.199077263F, 0.397022605F, -0.328477025F, 0.292579353F, -0.00889877789F,
                             0.115427099F, 0.0967122093F, 0.0999153331F})
        series = hn::MulAdd(series, t, all(term));
    return hn::NegMulAdd(a * t * series, exponential(all(-0.5F) * a * a), hn::Max(x, all(0)));
}

HWY_INLINE Floats geluTanh(Floats x) {
    return x * sigmoid(x * hn::MulAdd(x * x, all(2 * 0.79788456F * 0.044715F), all(2 * 0.79788456F)));
}

HWY_INLINE Floats silu(Floats x) {
    return x * sigmoid(x);
}

HWY_INLINE Floats relu(Floats x) {
    return hn::Max(x, all(0));
}

/// NaN stays NaN, so that damage is noticed later.
template <Floats (*function)(Floats)>
HWY_INLINE void mapVector(const float* x, float* y) {
    const Floats before = hn::LoadU(tag, x);
    hn::StoreU(hn::IfThenElse(hn::IsNaN(before), before, function(before)), tag, y);
}

template <Floats (*function)(Floats)>
void mapEach(const float* x, float* y, std::size_t count) {
    for (; count >= lanes; x += lanes, y += lanes, count -= lanes)
        mapVector<function>(x, y);
    float last[lanes] = {};
    std::copy_n(x, count, last);
    mapVector<function>(last, last);
    std::copy_n(last, count, y);
}

void softmax(const float* x, float* y, std::size_t count) {
    const std::size_t whole = count / lanes * lanes;
    float last[lanes];
    std::fill(std::copy(x + whole, x + count, last), last + lanes, -INFINITY);

    Floats top = hn::LoadU(tag, last);
    for (std::size_t i = 0; i < whole; i += lanes)
        top = hn::Max(top, hn::LoadU(tag, x + i));
    if (hn::AllTrue(tag, top == all(-INFINITY)))
        return static_cast<void>(std::fill_n(y, count, 0.0F));
    top = hn::MaxOfLanes(tag, top);

    const Floats lastPowers = exponential(hn::LoadU(tag, last) - top);
    Floats sum = lastPowers;
    for (std::size_t i = 0; i < whole; i += lanes) {
        const Floats powers = exponential(hn::LoadU(tag, x + i) - top);
        hn::StoreU(powers, tag, y + i);
        sum += powers;
    }
    sum = hn::SumOfLanes(tag, sum);
    for (std::size_t i = 0; i < whole; i += lanes)
        hn::StoreU(hn::LoadU(tag, y + i) / sum, tag, y + i);
    hn::StoreU(lastPowers / sum, tag, last);
    std::copy_n(last, count - whole, y + whole);
}
