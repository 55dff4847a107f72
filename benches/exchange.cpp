// The exchange game as a judge's solution would have it: the baseline for the whole program.
// With -DONLY_IO it reads and prints as much but plays nothing, which shows iostream's share.
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int height, width, row, column;
    long count;
    std::cin >> height >> width >> row >> column >> count;
    std::vector<int> cells(static_cast<std::size_t>(height) * width);
    for (int& cell : cells) std::cin >> cell;

    int top = 0, south = 0, east = 0, west = 0, north = 0, bottom = 0;
    auto tip = [&](int& ahead, int& behind) {
        const int was_top = top;
        top = behind, behind = bottom, bottom = ahead, ahead = was_top;
    };
    while (count-- > 0) {
        int move;
        std::cin >> move;
#ifdef ONLY_IO
        std::cout << move << '\n';
        continue;
#endif
        if (move == 1 && column + 1 < width) ++column, tip(east, west);
        else if (move == 2 && column > 0) --column, tip(west, east);
        else if (move == 3 && row > 0) --row, tip(north, south);
        else if (move == 4 && row + 1 < height) ++row, tip(south, north);
        else continue;
        int& cell = cells[static_cast<std::size_t>(row) * width + column];
        if (cell == 0) cell = bottom;
        else bottom = cell, cell = 0;
        std::cout << top << '\n';
    }
}
