import { assert, describe, it } from "vitest";
import { Board } from "../../src/Board.js";
import { CellStatus } from "../../src/CellStatus.js";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

function assertCells(actual: Set<Coordinate>, ...numbers: number[]): void
{
    assert.strictEqual(actual.size, numbers.length / 2);
    for (let i = 0; i < numbers.length; i += 2)
    {
        const wanted = new Coordinate(numbers[i], numbers[i + 1]);
        assert.isTrue(Array.from(actual).some(c => c.equals(wanted)));
    }
}

function newShip(placed: boolean): Ship
{
    const ship = new Ship(Orientation.NORTH, "#", "Test");
    if (placed) ship.setPosition(new Coordinate(0, 0));
    return ship;
}

function newBoard(size: number, ...columns: number[]): Board
{
    const board = new Board(size);
    for (const x of columns) board.addShip(newShip(false), new Coordinate(x, 0));
    return board;
}

function fire(board: Board, x: number, firstRow: number, lastRow: number): void
{
    for (let y = firstRow; y <= lastRow; y++) board.hit(new Coordinate(x, y));
}

describe("CoordinateTest", function () {
    it("testCopy", function () {
        const original = new Coordinate(3, 8);
        const copy = original.copy();
        assert.isTrue(copy.equals(new Coordinate(3, 8)) && copy.equals(original));
        copy.set(0, 9);
        assert.isTrue(copy.equals(new Coordinate(9, 8)));
        assert.isTrue(original.equals(new Coordinate(3, 8)));
    });
    it("testAdjacent", function () {
        assertCells(new Coordinate(0, 0).adjacentCoordinates(), -1, -1, -1, 0, -1, 1, 0, -1, 0, 1, 1, -1, 1, 0, 1, 1);
    });
});

describe("ShipTest", function () {
    it("testNullPosition", function () {
        assert.isNull(newShip(false).getPosition());
    });
    it("testDefensiveCopies", function () {
        const ship = newShip(false);
        const position = new Coordinate(4, 1);
        ship.setPosition(position);
        position.set(0, 9);
        assert.isTrue(new Coordinate(4, 1).equals(ship.getPosition()));
        ship.getPosition()!.set(0, 9);
        assert.isTrue(new Coordinate(4, 1).equals(ship.getPosition()));
    });
    it("testShapeIndex", function () {
        assert.equal(newShip(false).getShapeIndex(new Coordinate(3, 2)), 13);
        assert.equal(newShip(false).getShapeIndex(new Coordinate(4, 4)), 24);
    });
    it("testAbsolutePositions", function () {
        assertCells(newShip(true).getAbsolutePositions(), 2, 1, 2, 2, 2, 3);
        assertCells(newShip(true).getAbsolutePositions(new Coordinate(4, 1)), 6, 2, 6, 3, 6, 4);
    });
    it("testMiss", function () {
        assert.isFalse(newShip(true).hit(new Coordinate(1, 1)));
        assert.isFalse(newShip(true).hit(new Coordinate(7, 0)));
    });
    it("testHitTwice", function () {
        const ship = newShip(true);
        assert.isTrue(ship.hit(new Coordinate(2, 2)));
        assert.isFalse(ship.hit(new Coordinate(2, 2)));
        assert.include(ship.toString(), "|  •  |");
    });
    it("testShotDown", function () {
        const ship = newShip(true);
        for (let y = 1; y <= 3; y++)
        {
            ship.hit(new Coordinate(2, y));
            assert.equal(ship.isShotDown(), y == 3);
        }
    });
    it("testIsHit", function () {
        const ship = newShip(true);
        ship.hit(new Coordinate(2, 1));
        assert.isTrue(ship.isHit(new Coordinate(2, 1)));
        assert.isFalse(ship.isHit(new Coordinate(2, 2)));
        assert.isFalse(ship.isHit(new Coordinate(1, 1)));
    });
});

describe("BoardTest", function () {
    it("testSize", function () {
        assert.deepEqual([5, 20, 4, 21].map(size => new Board(size).getSize()), [5, 20, 5, 5]);
    });
    it("testAddInside", function () {
        const board = newBoard(10);
        assert.isTrue(board.addShip(newShip(false), new Coordinate(-2, -1)));
        assert.isTrue(board.addShip(newShip(false), new Coordinate(7, 6)));
    });
    it("testAddOutside", function () {
        for (const [x, y] of [[-3, 2], [8, 2], [2, -2], [2, 7]])
            assert.isFalse(newBoard(10).addShip(newShip(false), new Coordinate(x, y)));
    });
    it("testAddTouching", function () {
        const board = newBoard(10, 0);
        assert.isFalse(board.addShip(newShip(false), new Coordinate(1, 0)));
        assert.isFalse(board.addShip(newShip(false), new Coordinate(1, 3)));
        assert.isTrue(board.addShip(newShip(false), new Coordinate(2, 0)));
    });
    it("testGetShip", function () {
        const board = newBoard(10);
        const ship = newShip(false);
        board.addShip(ship, new Coordinate(0, 0));
        for (let y = 1; y <= 3; y++) assert.strictEqual(board.getShip(new Coordinate(2, y)), ship);
        assert.isNull(board.getShip(new Coordinate(1, 1)));
    });
    it("testSeen", function () {
        const board = newBoard(10, 0);
        assert.isFalse(board.isSeen(new Coordinate(7, 4)));
        fire(board, 7, 4, 4);
        assert.isTrue(board.isSeen(new Coordinate(7, 4)));
        fire(board, -1, 0, 0);
        assert.isFalse(board.isSeen(new Coordinate(-1, 0)));
        fire(board, 2, 1, 1);
        assert.isTrue(board.isSeen(new Coordinate(2, 1)));
        assert.isFalse(board.isSeen(new Coordinate(1, 0)));
        fire(board, 2, 2, 3);
        assert.isTrue(board.isSeen(new Coordinate(1, 0)));
    });
    it("testHit", function () {
        const board = newBoard(10, 0);
        assert.equal(board.hit(new Coordinate(7, 4)), CellStatus.WATER);
        for (const y of [1, 1, 2]) assert.equal(board.hit(new Coordinate(2, y)), CellStatus.HIT);
        assert.equal(board.hit(new Coordinate(2, 3)), CellStatus.DESTROYED);
    });
    it("testAllDestroyed", function () {
        const board = newBoard(10, 0, 4);
        fire(board, 2, 1, 3);
        assert.isFalse(board.areAllCraftsDestroyed());
        fire(board, 2, 1, 1);
        assert.isFalse(board.areAllCraftsDestroyed());
        fire(board, 6, 1, 3);
        assert.isTrue(board.areAllCraftsDestroyed());
    });
    it("testNeighborhood", function () {
        assert.equal(newBoard(10).getNeighborhood(newShip(false), new Coordinate(0, 0)).size, 12);
        assertCells(newBoard(10).getNeighborhood(newShip(false), new Coordinate(-2, -1)), 0, 3, 1, 0, 1, 1, 1, 2, 1, 3);
    });
    it("testShow", function () {
        const board = newBoard(5, 0);
        fire(board, 2, 1, 1);
        assert.equal(board.show(true), "     \n" + "  •  \n" + "  #  \n" + "  #  \n" + "     ");
        assert.equal(board.show(false), "?????\n" + "??•??\n" + "?????\n" + "?????\n" + "?????");
        fire(board, 2, 2, 3);
        assert.equal(board.show(false), "?   ?\n" + "? # ?\n" + "? # ?\n" + "? # ?\n" + "?   ?");
    });
    it("testToString", function () {
        const board = newBoard(10, 0, 4);
        fire(board, 2, 1, 3);
        assert.equal(board.toString(), "Board 10; crafts: 2; destroyed: 1");
    });
});
