// The product of many rows. B is copied a block at a time, as floats, into panels that stay in the cache,
// and each tile of C is summed in registers. Meanwhile the next block is fetched from memory.
// Part of routines.cpp, which includes it once for each instruction set.

constexpr int tileHeight = 6;
constexpr int tileWidth = 2 * lanes;
static_assert(blockWidth % tileWidth == 0);

/// Asks for a block's bytes a few at a time, so that memory works while the processor multiplies.
class Prefetcher {
public:
    /// So many calls of step() cover the block.
    Prefetcher(const StoredMatrix& block, int steps)
        : line_(block.bytes), stride_(block.stride * bytesOf(block.type)),
          length_(block.lineLength() * bytesOf(block.type)), linesLeft_(length_ > 0 ? block.lines() : 0),
          eachStep_(1 + static_cast<int>(linesLeft_ * (length_ / cacheLine + 1) / steps)) {}

    HWY_INLINE void step() {
        for (int i = 0; i < eachStep_ && linesLeft_ > 0; ++i) {
            hwy::Prefetch(line_ + offset_);
            offset_ += cacheLine;
            if (offset_ >= length_ + cacheLine) {
                offset_ = 0;
                line_ += stride_;
                --linesLeft_;
            }
        }
    }

private:
    const char* line_;
    std::ptrdiff_t stride_, length_, offset_ = 0;
    int linesLeft_, eachStep_;
};

/// What whole vectors left of a panel: its rows from `first` on. Columns past the block's edge are dropped
/// later.
void packRemainder(const StoredMatrix& block, int left, int first, float* panel) {
    for (int k = first; k < block.rows; ++k)
        for (int j = 0; j < tileWidth; ++j)
            panel[k * tileWidth + j] = left + j < block.columns ? block.at(k, left + j) : 0;
}

template <NumberType type>
void packByRows(const StoredMatrix& block, float* panels) {
    const int whole = block.columns / tileWidth * tileWidth;
    const int depth = block.rows;
    for (int k = 0; k < depth; ++k) {
        const char* line = block.line(k);
        // The processor can't foresee lines as far apart as these.
        const char* later = block.line(std::min(k + 8, depth - 1));
        for (int offset = 0; offset <= whole * bytesOf(type); offset += cacheLine)
            hwy::Prefetch(later + offset);
        for (int left = 0; left < whole; left += tileWidth) {
            float* out = panels + left * depth + k * tileWidth;
            hn::StoreU(load<type>(line, left), tag, out);
            hn::StoreU(load<type>(line, left + lanes), tag, out + lanes);
        }
    }
    if (whole < block.columns)
        packRemainder(block, whole, 0, panels + whole * depth);
}

#if HWY_TARGET != HWY_SCALAR
/// Four numbers from each of every fourth line.
template <NumberType type, class Tag>
HWY_INLINE hn::Vec<Tag> loadFours(Tag d, const char* const* lines, int index) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return load<type, Tag>(lines[0], index);
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(d, loadFours<type>(half, lines + hn::MaxLanes(half), index),
                           loadFours<type>(half, lines, index));
    }
}
#endif

template <NumberType type>
void packByColumns(const StoredMatrix& block, float* panels) {
    const int depth = block.rows;
    for (int left = 0; left < block.columns; left += tileWidth, panels += tileWidth * depth) {
        int whole = 0;
#if HWY_TARGET != HWY_SCALAR
        whole = depth / 4 * 4;
        for (int part = 0; part < tileWidth; part += lanes) {
            const char* lines[lanes];
            for (int j = 0; j < lanes; ++j)
                lines[j] = block.line(std::min(left + part + j, block.columns - 1));
            for (int k = 0; k < whole; k += 4) { // Transposes squares of 4 × 4.
                const Floats a = loadFours<type>(tag, lines, k), b = loadFours<type>(tag, lines + 1, k);
                const Floats c = loadFours<type>(tag, lines + 2, k), d = loadFours<type>(tag, lines + 3, k);
                const Floats ac01 = hn::InterleaveLower(tag, a, c), ac23 = hn::InterleaveUpper(tag, a, c);
                const Floats bd01 = hn::InterleaveLower(tag, b, d), bd23 = hn::InterleaveUpper(tag, b, d);
                float* out = panels + k * tileWidth + part;
                hn::StoreU(hn::InterleaveLower(tag, ac01, bd01), tag, out);
                hn::StoreU(hn::InterleaveUpper(tag, ac01, bd01), tag, out + tileWidth);
                hn::StoreU(hn::InterleaveLower(tag, ac23, bd23), tag, out + 2 * tileWidth);
                hn::StoreU(hn::InterleaveUpper(tag, ac23, bd23), tag, out + 3 * tileWidth);
            }
        }
#endif
        packRemainder(block, left, whole, panels);
    }
}

void pack(const StoredMatrix& block, float* panels) {
    withType(block.type, [&](auto type) HWY_ATTR {
        block.byColumns ? packByColumns<type()>(block, panels) : packByRows<type()>(block, panels);
    });
}

/// Between two steps of the prefetcher.
constexpr int depthOfStep = 16;

template <int height>
HWY_INLINE void addOuterProduct(RowsOf<const float> A, const float* panel, std::ptrdiff_t k,
                                Floats (&sums)[height][2]) {
    const Floats left = hn::LoadU(tag, panel + k * tileWidth);
    const Floats right = hn::LoadU(tag, panel + k * tileWidth + lanes);
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        const Floats a = all(A[i][k]);
        sums[i][0] = hn::MulAdd(a, left, sums[i][0]);
        sums[i][1] = hn::MulAdd(a, right, sums[i][1]);
    }
}

/// C = start + A·panel, for one tile.
template <int height>
HWY_INLINE void multiplyTile(RowsOf<const float> A, const float* panel, int depth, RowsOf<const float> start,
                             RowsOf<float> C, Prefetcher& ahead) {
    Floats sums[height][2];
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        sums[i][0] = sums[i][1] = hn::Zero(tag);
        hwy::Prefetch(C[i] + tileWidth - 1);
    }
    std::ptrdiff_t k = 0;
    for (; k + depthOfStep <= depth; k += depthOfStep) {
        ahead.step();
        HWY_UNROLL(4) for (int i = 0; i < depthOfStep; ++i) addOuterProduct(A, panel, k + i, sums);
    }
    for (; k < depth; ++k)
        addOuterProduct(A, panel, k, sums);
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        hn::StoreU(hn::LoadU(tag, start[i]) + sums[i][0], tag, C[i]);
        hn::StoreU(hn::LoadU(tag, start[i] + lanes) + sums[i][1], tag, C[i] + lanes);
    }
}

/// C = start + A·block, for a few rows.
template <int height>
void multiplyBand(RowsOf<const float> A, const float* panels, int depth, int width, RowsOf<const float> start,
                  RowsOf<float> C, Prefetcher& shared) {
    Prefetcher ahead = shared; // So that it can live in registers.
    for (int left = 0; left < width; left += tileWidth, panels += tileWidth * depth) {
        const int count = std::min(tileWidth, width - left);
        RowsOf<const float> before = cornerFrom(start, 0, left);
        RowsOf<float> after = cornerFrom(C, 0, left);
        float ragged[height][tileWidth];
        if (count < tileWidth) {
            for (int i = 0; i < height; ++i)
                std::fill(std::copy_n(before[i], count, ragged[i]), std::end(ragged[i]), 0.0F);
            before = {ragged[0], height, tileWidth};
            after = {ragged[0], height, tileWidth};
        }
        multiplyTile<height>(A, panels, depth, before, after, ahead);
        if (count < tileWidth)
            for (int i = 0; i < height; ++i)
                std::copy_n(ragged[i], count, C[i] + left);
    }
    shared = ahead;
}

void multiplyBlock(RowsOf<const float> A, const StoredMatrix& block, RowsOf<const float> start,
                   RowsOf<float> C, const StoredMatrix& next) {
    constexpr std::array bands{multiplyBand<1>, multiplyBand<2>, multiplyBand<3>,
                               multiplyBand<4>, multiplyBand<5>, multiplyBand<tileHeight>};
    HWY_ALIGN float panels[blockDepth * blockWidth];
    pack(block, panels);
    const auto partsOf = [](int whole, int part) { return (whole + part - 1) / part; };
    Prefetcher ahead(next, partsOf(A.count, tileHeight) * partsOf(block.columns, tileWidth) *
                               partsOf(block.rows, depthOfStep));
    for (int top = 0; top < A.count;) {
        // Fewer than four rows can't keep the multipliers busy.
        const int left = A.count - top;
        const int height = left <= tileHeight ? left : left <= 8 ? 4 : tileHeight;
        bands[height - 1](cornerFrom(A, top, 0), panels, block.rows, block.columns, cornerFrom(start, top, 0),
                          cornerFrom(C, top, 0), ahead);
        top += height;
    }
}
