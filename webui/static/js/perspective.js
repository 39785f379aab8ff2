// Where a board's plane lies in a photo.

/** The function (x, y) -> [x, y] that takes each of four points `from` to its point in `to`. */
function perspective(from, to) {
  const equations = from.flatMap(([x, y], index) => {
    const [u, v] = to[index];
    return [
      [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
      [0, 0, 0, x, y, 1, -v * x, -v * y, v],
    ];
  });
  const [a, b, c, d, e, f, g, h] = solve(equations);
  return (x, y) => {
    const depth = g * x + h * y + 1;
    return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
  };
}

/** The same for a diagram whose cells `cornerCells` lie on the pixels `corners`. */
export function boardPerspective({ cells }, cornerCells, corners) {
  return perspective(
    cornerCells.map((index) => [cells[index].x, cells[index].y]),
    corners,
  );
}

/** The same through the `centres` of all cells, which leave any flat plane when a card bends. */
export function throughCentres(board, { centres, corner_cells, corners }) {
  const flat = boardPerspective(board, corner_cells, corners);
  const offsets = board.cells.map(({ x, y }, index) =>
    flat(x, y).map((value, axis) => centres[index][axis] - value),
  );
  return (x, y) => {
    const weights = board.cells.map((cell) => (Math.hypot(cell.x - x, cell.y - y) + 1e-3) ** -4);
    const mean = (values) => sum(values.map((value, n) => value * weights[n])) / sum(weights);
    return flat(x, y).map((value, axis) => value + mean(offsets.map((offset) => offset[axis])));
  };
}

const sum = (values) => values.reduce((total, value) => total + value);

/** Gauss-Jordan elimination; each row ends with its right-hand side. */
function solve(rows) {
  for (let column = 0; column < rows.length; column++) {
    const sizes = rows.map((row, index) => (index < column ? -1 : Math.abs(row[column])));
    const best = sizes.indexOf(Math.max(...sizes));
    if (best < 0) return rows.map(() => Number.NaN);
    [rows[column], rows[best]] = [rows[best], rows[column]];
    const pivot = rows[column].map((value) => value / rows[column][column]);
    rows.forEach((row, index) => {
      rows[index] =
        index === column ? pivot : row.map((value, n) => value - row[column] * pivot[n]);
    });
  }
  return rows.map((row) => row.at(-1));
}
