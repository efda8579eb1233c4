import { Coordinate } from '../../src/Coordinate';

export const c = (x: number, y: number) => new Coordinate(x, y);
export const xy = (cell: Coordinate | null) => cell && [cell.get(0), cell.get(1)];
export const pairs = (cells: Set<Coordinate>) => new Set([...cells].map(xy));
