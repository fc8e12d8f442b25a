// A user's program on the C++ header. It exits with 0 if its results are right.
#include <zipmap/zipmap.hpp>

int main() {
    const std::vector<float> x = {1, 5, 3}, y = {4, 2, 2};
    const zm::tensor z =
        zm::zipmapreduce([](auto a, auto b) { return select(a > b, a * b, 0); }, x, y);
    const zm::tensor halves = zm::apply([](auto a) { return a / 2; }, z);
    return halves.to_vector<float>() == std::vector<float>{0, 5, 3} ? 0 : 1;
}
