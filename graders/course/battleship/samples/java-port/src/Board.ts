import { CellStatus } from "./CellStatus.js";
import { Coordinate } from "./Coordinate.js";
import { Sets } from "./Sets.js";
import { Ship } from "./Ship.js";
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from "./symbols.js";

export class Board
{
    static readonly MIN_BOARD_SIZE = 5;
    static readonly MAX_BOARD_SIZE = 20;
    static readonly HIT_SYMBOL = HIT_SYMBOL;
    static readonly WATER_SYMBOL = WATER_SYMBOL;
    static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

    private size: number;
    private ships: Ship[] = [];
    private seen: Set<Coordinate> = new Set<Coordinate>();
    private destroyedCrafts: number = 0;

    public constructor(size: number)
    {
        this.size = size;
        if (size < Board.MIN_BOARD_SIZE || size > Board.MAX_BOARD_SIZE)
        {
            console.error("Board: size", size, "is not allowed");
            this.size = Board.MIN_BOARD_SIZE;
        }
    }

    public getSize(): number
    {
        return this.size;
    }

    public checkCoordinate(c: Coordinate): boolean
    {
        for (let i = 0; i < 2; i++)
        {
            if (c.get(i) < 0 || c.get(i) > this.size - 1)
            {
                return false;
            }
        }
        return true;
    }

    public addShip(ship: Ship, position: Coordinate): boolean
    {
        for (const c of ship.getAbsolutePositions(position))
        {
            if (!this.checkCoordinate(c))
            {
                console.error("Board.addShip: %s is off the board", c);
                return false;
            }
            if (this.getShip(c) != null)
            {
                console.error("Board.addShip: %s is occupied", c);
                return false;
            }
        }
        for (const c of this.getNeighborhood(ship, position))
        {
            if (this.getShip(c) != null)
            {
                console.error("", "Board.addShip: next to another ship");
                return false;
            }
        }
        ship.setPosition(position);
        this.ships.push(ship);
        console.log("Added " + ship.getName());
        return true;
    }

    public getShip(c: Coordinate): Ship | null
    {
        for (const ship of this.ships)
        {
            if (Sets.contains(ship.getAbsolutePositions(), c))
            {
                return ship;
            }
        }
        return null;
    }

    public isSeen(c: Coordinate): boolean
    {
        return Sets.contains(this.seen, c);
    }

    public hit(c: Coordinate): CellStatus
    {
        if (!this.checkCoordinate(c))
        {
            console.error("Board.hit: %s is off the board", c.toString());
            return CellStatus.WATER;
        }
        this.markSeen(c);
        const ship = this.getShip(c);
        if (ship == null)
        {
            return CellStatus.WATER;
        }
        if (ship.isShotDown())
        {
            return CellStatus.DESTROYED;
        }
        ship.hit(c);
        if (ship.isShotDown())
        {
            this.destroyedCrafts++;
            for (const n of this.getNeighborhood(ship))
            {
                this.markSeen(n);
            }
            return CellStatus.DESTROYED;
        }
        return CellStatus.HIT;
    }

    private markSeen(c: Coordinate): void
    {
        if (!this.isSeen(c))
        {
            this.seen.add(c.copy());
        }
    }

    public areAllCraftsDestroyed(): boolean
    {
        return this.destroyedCrafts == this.ships.length;
    }

    public getNeighborhood(ship: Ship, position?: Coordinate): Set<Coordinate>
    {
        const result = new Set<Coordinate>();
        if (position === undefined)
        {
            const own = ship.getPosition();
            if (own == null)
            {
                return result;
            }
            position = own;
        }
        for (const c of ship.getAbsolutePositions(position))
        {
            for (const n of c.adjacentCoordinates())
            {
                if (this.checkCoordinate(n) && !Sets.contains(ship.getAbsolutePositions(position), n) && !Sets.contains(result, n))
                {
                    result.add(n);
                }
            }
        }
        return result;
    }

    public show(unveil: boolean): string
    {
        let sb = "";
        for (let y = 0; y < this.size; y++)
        {
            for (let x = 0; x < this.size; x++)
            {
                const c = new Coordinate(x, y);
                if (!unveil && !this.isSeen(c))
                    sb += Board.NOTSEEN_SYMBOL;
                else if (this.getShip(c) == null)
                    sb += Board.WATER_SYMBOL;
                else if (!unveil && this.getShip(c)!.isShotDown())
                    sb += this.getShip(c)!.getSymbol();
                else if (this.getShip(c)!.isHit(c))
                    sb += Board.HIT_SYMBOL;
                else
                    sb += this.getShip(c)!.getSymbol();
            }
            if (y < this.size - 1)
            {
                sb += "\n";
            }
        }
        return sb;
    }

    public toString(): string
    {
        return "Board " + this.size + "; crafts: " + this.ships.length + "; destroyed: " + this.destroyedCrafts;
    }
}
