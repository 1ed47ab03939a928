#pragma once

#include <Eigen/Core>

#include <map>
#include <string>
#include <vector>

/// The Transformer of “Attention Is All You Need” (Vaswani et al., 2017), written to be read. The program
/// runs a faster one, and the tests hold that to this.
namespace attnlab::reference {

/// One row for each token.
using Matrix = Eigen::MatrixXd;

struct Transformer {
    /// What training found, by the names in a bundled model.safetensors. A vector is one row.
    std::map<std::string, Matrix> learned;
    int layers = 0;
    int heads = 0;
};

/// One vector for each token of the sentence, made from the whole sentence.
Matrix encode(const Transformer& model, const std::vector<int>& source);

/// Row i has the probability of every word to come after written[0…i].
Matrix decode(const Transformer& model, const Matrix& memory, const std::vector<int>& written);

/// The ids of the translation, with no start or end token.
std::vector<int> translate(const Transformer& model, const std::vector<int>& source, int mostTokens);

} // namespace attnlab::reference
