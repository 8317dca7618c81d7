import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { filledText, type App, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';

export const milestoneName = filledText(100).trim();

/** Its name is unique, whatever the letter case. */
@Entity('milestones')
export class Milestone {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') name!: string;
  @Column('text') description!: string;
  /** A day, as `2027-03-01`. */
  @Column('date', { nullable: true }) due_on!: string | null;
  @Column('timestamptz', { nullable: true }) released_at!: Date | null;
  /** Only posts of this space and its children take it, and only their readers know of it. */
  @Column('int', { nullable: true }) space_id!: number | null;
  /** The credential whose triage made it. */
  @Column('int', { nullable: true }) credential_id!: number | null;
  @Column('timestamptz') created_at!: Date;
}

/** Over `posts p`: the name of the release that resolved it, or null. */
export const fixedIn = sql`(
  SELECT name FROM milestones WHERE p.status = 'resolved' AND id = p.milestone_id AND released_at IS NOT NULL)`;

export const findMilestone = ({ db }: App, name: string): Promise<Milestone | null> =>
  db.orm.createQueryBuilder(Milestone, 'm').where('lower(m.name) = lower(:name)', { name }).getOne();

/** Returns the id of the milestone with this name. The rest counts only if it has to be made. */
export async function ensureMilestone(
  app: Context,
  { name, due_on = null, released_at = null, space_id = null }: Pick<Milestone, 'name'> & Partial<Milestone>,
): Promise<number> {
  const known = await findMilestone(app, name);
  if (known) return known.id;
  const { id } = await app.db.one<{ id: number }>(sql`
    INSERT INTO milestones (name, due_on, released_at, space_id, credential_id)
    VALUES (${name}, ${due_on}, ${released_at}, ${space_id}, ${app.actor.bearer?.id ?? null})
    ON CONFLICT (lower(name)) DO UPDATE SET name = milestones.name RETURNING id`);
  return id;
}
