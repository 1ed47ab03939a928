// Products of small matrices that lie in any way, and attention, which is made of them.
// Part of routines.cpp, which includes it once for each instruction set.

constexpr int widestPanel = 3 * lanes;
constexpr int deepestPanel = 256;

/// A tile of C that is `width` vectors wide, kept in registers. Past the last row it repeats that and drops
/// it.
template <int height, int width>
HWY_INLINE void multiplyTile(const Operand& A, const float* b, std::ptrdiff_t bStep, const Operand& start,
                             const Result& C, int top) {
    const float* rows[height];
    Floats sums[height][width];
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        const int row = std::min(top + i, A.rows - 1);
        rows[i] = A.at(row);
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            sums[i][j] = start.first ? hn::LoadU(tag, start.at(row) + j * lanes) : all(0);
        }
    }
    const std::ptrdiff_t aStep = A.columnStep;
    const std::ptrdiff_t end = A.columns * aStep;
    for (std::ptrdiff_t k = 0; k < end; k += aStep, b += bStep) {
        Floats line[width];
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) line[j] = hn::LoadU(tag, b + j * lanes);
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            const Floats a = all(rows[i][k]);
            HWY_UNROLL(8) for (int j = 0; j < width; ++j) sums[i][j] = hn::MulAdd(a, line[j], sums[i][j]);
        }
    }
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        float* row = C.at(std::min(top + i, A.rows - 1));
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) hn::StoreU(sums[i][j], tag, row + j * lanes);
    }
}

template <int height, int width>
HWY_NOINLINE void multiplyStrip(Operand A, const float* b, std::ptrdiff_t bStep, Operand start, Result C) {
    for (int top = 0; top < A.rows; top += height)
        multiplyTile<height, width>(A, b, bStep, start, C, top);
}

constexpr int inWholeVectors(int count) {
    return (count + lanes - 1) / lanes * lanes;
}

/// Copies B to rows that lie together, filled up with zeros to whole vectors.
void packPanel(Operand B, float* panel) {
    const int width = inWholeVectors(B.columns);
    if (B.columnStep == 1 && width == B.columns) {
        for (int k = 0; k < B.rows; ++k)
            for (int j = 0; j < width; j += lanes)
                hn::Store(hn::LoadU(tag, B.at(k) + j), tag, panel + k * width + j);
        return;
    }
    for (int k = 0; k < B.rows && width > B.columns; ++k)
        hn::Store(all(0), tag, panel + (k + 1) * width - lanes);
    int done = 0;
#if HWY_TARGET != HWY_SCALAR
    // A transpose goes by squares of four.
    constexpr hn::FixedTag<float, 4> four;
    for (; B.rowStep == 1 && B.rows % 4 == 0 && done + 4 <= B.columns; done += 4) {
        for (int k = 0; k < B.rows; k += 4) {
            const auto column = [&](int j) HWY_ATTR { return hn::LoadU(four, B.at(0, done + j) + k); };
            const auto evenLow = hn::InterleaveLower(four, column(0), column(2));
            const auto oddLow = hn::InterleaveLower(four, column(1), column(3));
            const auto evenHigh = hn::InterleaveUpper(four, column(0), column(2));
            const auto oddHigh = hn::InterleaveUpper(four, column(1), column(3));
            float* out = panel + k * width + done;
            hn::StoreU(hn::InterleaveLower(four, evenLow, oddLow), four, out);
            hn::StoreU(hn::InterleaveUpper(four, evenLow, oddLow), four, out + width);
            hn::StoreU(hn::InterleaveLower(four, evenHigh, oddHigh), four, out + 2 * width);
            hn::StoreU(hn::InterleaveUpper(four, evenHigh, oddHigh), four, out + 3 * width);
        }
    }
#endif
    for (int j = done; j < B.columns; ++j)
        for (int k = 0; k < B.rows; ++k)
            panel[k * width + j] = *B.at(k, j);
}

/// B is at most widestPanel wide, and the rows of `start` and C have room for whole vectors.
void multiplyPanel(Operand A, Operand B, Operand start, Result C) {
    HWY_ALIGN float panel[deepestPanel * widestPanel];
    const int width = inWholeVectors(B.columns);
    const bool packs = B.columnStep != 1 || width != B.columns || (A.rows > 32 && B.rowStep > 64);
    const auto strip = width == lanes       ? multiplyStrip<6, 1>
                       : width == 2 * lanes ? multiplyStrip<6, 2>
                                            : multiplyStrip<4, 3>;
    for (int k = 0; k < B.rows; k += deepestPanel) {
        const int depth = std::min(deepestPanel, B.rows - k);
        if (packs)
            packPanel(B.middleRows(k, depth), panel);
        strip(A.block(0, k, A.rows, depth), packs ? panel : B.at(k), packs ? width : B.rowStep, start, C);
        start = {C.first, C.rows, C.columns, C.rowStep};
    }
}

/// The last columns, which don't fill their vectors, go by way of a copy that does.
void multiplyEdge(Operand A, Operand B, Operand start, Result C) {
    constexpr int height = 96;
    float room[height * widestPanel] = {};
    for (int top = 0; top < A.rows; top += height) {
        const int rows = std::min(height, A.rows - top);
        const Result copy{room, rows, B.columns, widestPanel};
        for (int i = 0; i < rows && start.first; ++i)
            std::copy_n(start.at(top + i), B.columns, copy.at(i));
        multiplyPanel(A.middleRows(top, rows), B,
                      {start.first ? room : nullptr, rows, B.columns, widestPanel}, copy);
        for (int i = 0; i < rows; ++i)
            std::copy_n(copy.at(i), B.columns, C.at(top + i));
    }
}

void multiply(Operand A, Operand B, Operand start, Result C) {
    for (int left = 0, width = 0; left < B.columns; left += width) {
        const int rest = B.columns - left;
        width = rest == 4 * lanes ? 2 * lanes : std::min(widestPanel, rest);
        (width % lanes == 0 ? multiplyPanel : multiplyEdge)(
            A, B.block(0, left, B.rows, width), start.first ? start.block(0, left, A.rows, width) : start,
            C.block(0, left, A.rows, width));
    }
}

void addMultiple(Operand A, Operand B, Result C) {
    multiply(A, B, {C.first, C.rows, C.columns, C.rowStep}, C);
}

// Attention takes a band of queries at a time, and leaves out the keys that the mask hides from them all.
// A band's scores lie as keys × queries, so that softmax works on a vector of queries at once.

/// Calls visit(first query, queries, keys, offset of the band's weights).
template <class Visit>
HWY_INLINE void forBands(const HeadOperands& head, const Visit& visit) {
    std::ptrdiff_t offset = 0;
    for (int top = 0, count = 0; top < head.Q.rows; top += count) {
        const int rest = head.Q.rows - top;
        count = rest <= widestPanel ? rest : 2 * lanes;
        const int keys = head.causal ? top + count : head.K.rows;
        visit(top, count, keys, offset);
        offset += keys * inWholeVectors(count);
    }
}

/// Softmax down one vector of columns, whose first is this query's.
HWY_INLINE void softmaxDown(const HeadOperands& head, Result scores, int query) {
    const int seenByAll = head.causal ? query + 1 : scores.rows;
    const int seen = head.causal ? std::min(query + lanes, scores.rows) : scores.rows;
    Floats top = all(-INFINITY);
    for (int j = 0; j < seen; ++j) {
        Floats score = hn::LoadU(tag, scores.at(j));
        if (j >= seenByAll) {
            score = hn::IfThenElse(hn::FirstN(tag, j - query), all(-INFINITY), score);
            hn::StoreU(score, tag, scores.at(j));
        }
        top = hn::Max(top, score);
    }
    Floats sum = all(0);
    for (int j = 0; j < seen; ++j) {
        const Floats power = quickExponential((hn::LoadU(tag, scores.at(j)) - top) * all(head.scale));
        hn::StoreU(power, tag, scores.at(j));
        sum += power;
    }
    const Floats share = all(1) / sum;
    for (int j = 0; j < scores.rows; ++j)
        hn::StoreU(j < seen ? hn::LoadU(tag, scores.at(j)) * share : all(0), tag, scores.at(j));
}

void attend(const HeadOperands& head, float* weights, Result output) {
    forBands(head, [&](int top, int queries, int keys, std::ptrdiff_t offset) HWY_ATTR {
        const Result band{weights + offset, keys, queries, inWholeVectors(queries)};
        multiplyPanel(head.K.middleRows(0, keys), head.Q.middleRows(top, queries).transposed(), {}, band);
        for (int t = 0; t < queries; t += lanes)
            softmaxDown(head, band.block(0, t, keys, lanes), top + t);
        multiply({band.first, queries, keys, 1, band.rowStep}, head.V.middleRows(0, keys), {},
                 output.middleRows(top, queries));
    });
}

void attendBackward(const HeadOperands& head, const float* weights, Operand dOutput, float* scratch,
                    Result dQ, Result dK, Result dV) {
    forBands(head, [&](int top, int queries, int keys, std::ptrdiff_t offset) HWY_ATTR {
        const Operand band{weights + offset, keys, queries, inWholeVectors(queries)};
        const Operand dBlend = dOutput.middleRows(top, queries);
        addMultiple(band, dBlend, dV.middleRows(0, keys));
        const Result d{scratch, keys, queries, band.rowStep}; // Of the weights, and then of the products.
        multiplyPanel(head.V.middleRows(0, keys), dBlend.transposed(), {}, d);
        for (int t = 0; t < queries; t += lanes) {
            Floats average = all(0);
            for (int j = 0; j < keys; ++j)
                average = hn::MulAdd(hn::LoadU(tag, band.at(j, t)), hn::LoadU(tag, d.at(j, t)), average);
            for (int j = 0; j < keys; ++j)
                hn::StoreU((hn::LoadU(tag, d.at(j, t)) - average) * hn::LoadU(tag, band.at(j, t)) *
                               all(head.scale),
                           tag, d.at(j, t));
        }
        const Operand dProducts{scratch, keys, queries, band.rowStep};
        addMultiple(dProducts, head.Q.middleRows(top, queries), dK.middleRows(0, keys));
        addMultiple(dProducts.transposed(), head.K.middleRows(0, keys), dQ.middleRows(top, queries));
    });
}
