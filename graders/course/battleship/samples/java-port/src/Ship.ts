import { Coordinate } from "./Coordinate.js";
import { Orientation } from "./Orientation.js";
import { Sets } from "./Sets.js";
import * as Symbols from "./symbols.js";

export class Ship
{
    static readonly BOUNDING_SQUARE_SIZE = 5;
    static readonly CRAFT_VALUE = 1;
    static readonly HIT_VALUE = -1;
    protected shape: number[][] = [
        [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ];

    protected orientation: Orientation;
    protected symbol: string;
    protected name: string;
    protected position: Coordinate | null;

    public constructor(orientation: Orientation, symbol: string, name: string)
    {
        this.orientation = orientation;
        this.symbol = symbol;
        this.name = name;
        this.position = null;
    }

    public getName(): string
    {
        return this.name;
    }

    public getSymbol(): string
    {
        return this.symbol;
    }

    public getOrientation(): Orientation
    {
        return this.orientation;
    }

    public getShape(): number[][]
    {
        return this.shape;
    }

    public getPosition(): Coordinate | null
    {
        if (this.position == null)
        {
            return null;
        }
        return new Coordinate(this.position);
    }

    public setPosition(position: Coordinate): void
    {
        this.position = new Coordinate(position);
    }

    public getShapeIndex(c: Coordinate): number
    {
        if (c.get(0) < 0 || c.get(0) >= Ship.BOUNDING_SQUARE_SIZE || c.get(1) < 0 || c.get(1) >= Ship.BOUNDING_SQUARE_SIZE)
        {
            console.error("Ship.getShapeIndex: outside the square");
            return -1;
        }
        return c.get(1) * Ship.BOUNDING_SQUARE_SIZE + c.get(0);
    }

    public getAbsolutePositions(): Set<Coordinate>;
    public getAbsolutePositions(position: Coordinate | undefined): Set<Coordinate>;
    public getAbsolutePositions(position?: Coordinate): Set<Coordinate>
    {
        if (position !== undefined)
        {
            return this.computePositions(position);
        }
        if (this.position == null)
        {
            return new Set<Coordinate>();
        }
        return this.computePositions(this.position);
    }

    private computePositions(origin: Coordinate): Set<Coordinate>
    {
        const result = new Set<Coordinate>();
        for (let x = 0; x < Ship.BOUNDING_SQUARE_SIZE; x++)
        {
            for (let y = 0; y < Ship.BOUNDING_SQUARE_SIZE; y++)
            {
                const relative = new Coordinate(x, y);
                const value = this.getShape()[this.getOrientation()][this.getShapeIndex(relative)];
                if (value == Ship.CRAFT_VALUE || value == Ship.HIT_VALUE)
                {
                    result.add(relative.add(origin));
                }
            }
        }
        return result;
    }

    public hit(c: Coordinate): boolean
    {
        if (!Sets.contains(this.getAbsolutePositions(), c) || this.isHit(c))
        {
            return false;
        }
        this.shape[this.orientation][this.getShapeIndex(c.subtract(this.position!))] = Ship.HIT_VALUE;
        return true;
    }

    public isShotDown(): boolean
    {
        for (let i = 0; i < this.shape[this.orientation].length; i++)
        {
            if (this.shape[this.orientation][i] == Ship.CRAFT_VALUE)
            {
                return false;
            }
        }
        return true;
    }

    public isHit(c: Coordinate): boolean
    {
        if (!Sets.contains(this.getAbsolutePositions(), c))
        {
            return false;
        }
        return this.shape[this.orientation][this.getShapeIndex(c.subtract(this.position!))] == Ship.HIT_VALUE;
    }

    public toString(): string
    {
        let border = " ";
        for (let i = 0; i < Ship.BOUNDING_SQUARE_SIZE; i++)
        {
            border += "-";
        }
        let sb = this.name + " (" + Orientation[this.orientation] + ")\n" + border + "\n";
        for (let y = 0; y < Ship.BOUNDING_SQUARE_SIZE; y++)
        {
            sb += "|";
            for (let x = 0; x < Ship.BOUNDING_SQUARE_SIZE; x++)
            {
                switch (this.shape[this.orientation][this.getShapeIndex(new Coordinate(x, y))])
                {
                    case Ship.CRAFT_VALUE:
                        sb += this.symbol;
                        break;
                    case Ship.HIT_VALUE:
                        sb += Symbols.HIT_SYMBOL;
                        break;
                    default:
                        sb += Symbols.WATER_SYMBOL;
                }
            }
            sb += "|\n";
        }
        return sb + border;
    }
}
