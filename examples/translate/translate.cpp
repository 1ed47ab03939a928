// translate MODEL_FOLDER TEXT: prints the translation, and where one head looked for each word.
#include <attnlab.h>
#include <iostream>

int main(int count, char** arguments) {
    if (count != 3)
        return 2;
    const auto trace = attnlab::loadModel(arguments[1])->run({.text = arguments[2]});
    const auto weights = trace->matrix({.kind = attnlab::Kind::Cross, .stage = attnlab::Stage::Weights});
    std::cout << trace->output() << '\n' << weights << '\n';
}
