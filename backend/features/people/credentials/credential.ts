import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Bearer, Scope, TriageMode } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';

/** Every kind of bearer credential. A revoked one keeps its row, as what it wrote still names it. */
@Entity('credentials')
export class Credential {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') kind!: Bearer['kind'];
  /** Null for an organization's service token. */
  @Column('int', { nullable: true }) user_id!: number | null;
  @Column('text') name!: string;
  /** Null for an OAuth grant, whose access tokens come and go. */
  @Column('bytea', { nullable: true }) token_hash!: Buffer | null;
  @Column('text', { array: true }) scopes!: Scope[];
  @Column('text', { nullable: true }) mode!: TriageMode | null;
  @Column('int', { nullable: true }) organization_id!: number | null;
  @Column('int', { nullable: true }) collection_id!: number | null;
  @Column('text', { array: true }) classifications!: string[];
  @Column('int', { nullable: true }) space_id!: number | null;
  @Column('text', { nullable: true }) endpoint!: string | null;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) expires_at!: Date | null;
  @Column('timestamptz', { nullable: true }) last_used_at!: Date | null;
  @Column('timestamptz', { nullable: true }) revoked_at!: Date | null;
}

/** Over `credentials c`. */
export const isLive = sql`(c.revoked_at IS NULL AND coalesce(c.expires_at > now(), TRUE))`;
