// Leans on the standard library's templates, which an optimizer inlines many levels deep.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace shader {
struct Instruction {
    std::string opcode;
    std::vector<int> operands;
};

struct Pass {
    virtual ~Pass() = default;
    virtual int run(std::vector<Instruction> &code) = 0;
};

namespace {
struct Schedule : Pass {
    int run(std::vector<Instruction> &code) override {
        std::stable_sort(code.begin(), code.end(), [](auto &a, auto &b) { return a.operands < b.operands; });
        return code.size();
    }
};
}  // namespace

template <class Table>
struct Count : Pass {
    int run(std::vector<Instruction> &code) override {
        Table uses;
        for (auto &instruction : code) uses[instruction.opcode] += instruction.operands.size();
        std::ostringstream text;
        for (auto &use : uses) text << use.first << use.second;
        return text.str().size();
    }
};
}  // namespace shader

int main(int count, char **words) {
    using namespace shader;
    std::vector<Instruction> code;
    for (int i = 0; i < count; i++) code.push_back({words[i], {i, count - i}});
    std::vector<std::shared_ptr<Pass>> passes{
        std::make_shared<Schedule>(), std::make_shared<Count<std::map<std::string, int>>>(),
        std::make_shared<Count<std::unordered_map<std::string, long>>>()};
    int total = 0;
    std::function<void(Pass &)> run = [&](Pass &pass) { total += pass.run(code); };
    for (auto &pass : passes) run(*pass);
    return total;
}
